import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parse, stringify } from 'yaml';
import { rpc, toolCall } from '../support/agent.js';
import { pairs, useBelay } from '../support/integration.js';
import { BELAY, Child, runBelay, startBelayProcess } from '../support/child.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';

const belay = useBelay();
const home = () => ({ HOME: belay.folder });

function save(name: string, text: string) {
  writeFileSync(join(belay.folder, name), text);
  return join(belay.folder, name);
}

async function login(profile: string, flags: string[], choice = {}) {
  const child = startBelayProcess(
    ['login', '--url', belay.url, '--profile', profile, '--no-browser', ...flags],
    home(),
  );
  await fetch(
    await belay.consent(
      await eventually(() => /http\S+authorize\S+/.exec(child.output)![0]),
      choice,
    ),
  );
  expect([await child.exited, child.output]).toEqual([0, expect.stringContaining('Signed in')]);
  return join(
    belay.folder,
    process.platform === 'darwin' ? 'Library/Preferences' : '.config',
    'belay/profiles',
    `${profile}.json`,
  );
}

async function stdioClient(flags: string[], mode: 'auto' | 'legacy' = 'auto') {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BELAY, 'mcp', ...flags],
      env: home(),
    }),
  );
  const call = async (name: string, args = {}): Promise<Json> =>
    (await client.callTool({ name, arguments: args })).structuredContent;
  return { client, call };
}

describe('login and the stdio bridge', () => {
  test.each([
    ['legacy', '2025-11-25'],
    ['auto', '2026-07-28'],
  ] as const)(
    'a read-only profile changes nothing, even without the flags (%s)',
    async (mode, revision) => {
      const { id: app } = await belay.addApp({ deploy: false });
      expect(statSync(await login(mode, ['--read-only'])).mode & 0o777).toBe(0o600);
      const { client, call } = await stdioClient(['--profile', mode], mode);

      expect(client.getNegotiatedProtocolVersion()).toBe(revision);
      expect((await call('get_app', { app })).app.id).toBe(app);
      expect((await call('set_env_vars', { app, set: pairs({ A: '1' }) })).reason).toBe(
        'permission',
      );
      const path = `/connections/${(await call('whoami')).connection.id}`;
      expect((await belay.owner.request('PATCH', path, { role: 'operator' })).status).toBe(409);

      await belay.owner.post(`${path}/suspend`);
      expect(await call('whoami')).toMatchObject({ reason: 'suspended', retry: 'never' });
      await belay.owner.post(`${path}/revoke`);
      expect((await call('whoami')).message).toContain(`belay login --profile ${mode}`);
      await client.close();
    },
  );

  test('a token that has run out is renewed, flags remove tools, and logout revokes', async () => {
    const file = await login('work', [], { role: 'operator' });
    const profile = JSON.parse(readFileSync(file, 'utf8'));
    writeFileSync(file, JSON.stringify({ ...profile, accessToken: 'run-out' }));
    expect((await runBelay(['whoami', '--profile', 'work'], home())).output).toMatch(
      /"Editor" \(oauth-\d+\) in Default[^]*operator/,
    );

    const { client } = await stdioClient(['--profile', 'work', '--read-only', '--toolsets', 'env']);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      'list_env_vars',
      'get_deployment',
    ]);
    await client.close();

    expect((await runBelay(['logout', '--profile', 'work'], home())).code).toBe(0);
    expect(
      (
        await runBelay(
          ['whoami', '--token-file', save('old', profile.accessToken), '--url', belay.url],
          home(),
        )
      ).code,
    ).toBe(1);
    expect(await runBelay(['mcp', '--profile', 'work'], home())).toMatchObject({
      code: 1,
      stdout: '',
    });
  });

  test('it writes only protocol to stdout, makes a result of a 429, and loads none of the services', async () => {
    const { key } = await belay.connect({ limits: { callsPerMinute: 1 } });
    const args = ['mcp', '--url', belay.url, '--token-file', save('key', `\uFEFF${key}\r\n`)];
    const child = new Child([process.execPath, BELAY, ...args], { NODE_DEBUG: 'esm' });
    const messages = [
      rpc('ping', undefined, 1),
      toolCall('whoami', {}, 2),
      toolCall('whoami', {}, 3),
    ];
    child.process.stdin!.end(
      ['not json', ...messages.map((each) => JSON.stringify(each))].join('\n'),
    );
    await child.exited;

    const answers = child.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(answers.map(({ id }) => id).sort((a, b) => a - b)).toEqual([1, 2, 3]);
    expect(
      answers.filter(({ result }) => result.structuredContent?.reason === 'rate-limit'),
    ).toHaveLength(1);
    expect(child.output).toContain('apps/cli/src/mcp/forwarder.js');
    expect(child.output).not.toMatch(/@nestjs|typeorm|bullmq|libs\/store|apps\/gateway/);
  });
});

describe('with a personal key', () => {
  let BELAY_TOKEN: string;
  beforeAll(async () => void (BELAY_TOKEN = (await belay.owner.post('/personal-keys')).key));
  const cli = (...args: string[]) => belay.cli(args, { BELAY_TOKEN });

  test('--wait shows progress and exits with the result; lists and logs can be read', async () => {
    const app = await belay.addApp({ name: 'api' });
    expect(await cli('stop', 'shop/production/api', '--wait')).toMatchObject({
      code: 0,
      output: expect.stringMatching(/verifying[^]*succeeded/),
    });
    await belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ CRASH: 'yes' }) });
    const started = await cli('start', 'api', '--wait', '--json');
    expect([started.code, JSON.parse(started.stdout).status]).toEqual([1, 'reverted']);

    expect((await cli('apps')).stdout).toMatch(
      /shop\/production\/api +running +healthy +start reverted/,
    );
    expect(JSON.parse((await cli('history', 'api', '--json')).stdout)).toHaveLength(3);
    expect((await cli('logs', 'api', '--previous', '--search', 'fatal')).stdout).toBe(
      'fatal: told to crash by yes\n',
    );
    expect(await cli('restart', 'nothing')).toMatchObject({
      code: 1,
      output: 'belay: There is no such app.\n',
    });
  });

  test('diagnose, describe and changes lead from an app to the one that it waits for', async () => {
    const [front, queue] = [
      await belay.addApp({ name: 'front' }),
      await belay.addApp({ name: 'queue' }),
    ];
    const apps = await Promise.all(
      [front, queue].map(async ({ id, name }) => ({
        name,
        runtime: (await belay.owner.get(`/apps/${id}`)).runtime,
        ...(name === 'front' && { dependsOn: ['queue'] }),
      })),
    );
    const projects = [{ name: 'shop', environments: [{ name: 'production', apps }] }];
    const file = save('depends.yaml', stringify({ projects }));
    expect((await cli('apply', '-f', file)).stdout).toContain('1 change made');
    expect((await cli('apply', '-f', file)).stdout).toBe('Nothing to change.\n');
    await belay.act(queue, 'stop');

    expect((await cli('apps', '--troubled')).stdout).toMatch(
      /^APP.*\n\S+\/front .*dependency-down\n$/,
    );
    expect((await cli('diagnose', 'front')).stdout).toMatch(
      new RegExp(`dependency-down \\(shop/production/queue\\)[^]*Next: belay start ${queue.id}`),
    );
    expect(parse((await cli('describe', 'front')).stdout).dependsOn).toMatchObject([
      { appId: queue.id, state: 'stopped' },
    ]);
    expect((await cli('changes', 'queue', '--limit', '1')).stdout).toMatch(
      /stop {2}by owner@example.com {2}down after {2}job_\w+\n.*state\n {2}- running\n {2}\+ stopped\n$/,
    );
  });

  const manifest = (command: unknown) =>
    stringify({
      projects: [
        {
          name: 'blog',
          environments: [
            {
              name: 'live',
              protected: true,
              apps: [{ name: 'site', runtime: { kind: 'process', command } }],
            },
          ],
        },
      ],
    });

  test('apply names a mistake with its line and applies nothing; a second apply changes nothing', async () => {
    const mistaken = await cli('apply', '-f', save('bad.yaml', manifest('node site.js')));
    expect(mistaken).toMatchObject({
      code: 1,
      output: expect.stringMatching(/bad\.yaml:10: command: .*Must be a list/),
    });
    const file = save(
      'belay.yaml',
      `\uFEFF${manifest(['node', 'site.js']).replaceAll('\n', '\r\n')}`,
    );
    expect((await cli('apply', '-f', file, '--dry-run')).stdout).toContain(
      '3 changes would be made',
    );
    expect((await belay.owner.get('/projects')).items).toHaveLength(1);

    expect((await cli('apply', '-f', file)).stdout).toContain(
      'create app blog/live/site\n3 changes made',
    );
    expect((await cli('apply', '-f', file)).stdout).toBe('Nothing to change.\n');
    expect(
      (await cli('apply', '-f', save('belay.yaml', manifest(['node', 'new.js'])))).stdout,
    ).toContain('1 change made');
    expect(await belay.owner.get('/apps/site')).toMatchObject({
      protected: true,
      runtime: { command: ['node', 'new.js'] },
    });
  });
});
