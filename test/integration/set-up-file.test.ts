import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { parse, stringify } from 'yaml';
import { BELAY, Child, type Env, startBelayProcess } from '../support/child.js';
import { pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';
import { useReceiver } from '../support/receiver.js';
import { eventually } from '../support/wait.js';

const belay = useBelay();
const receiver = useReceiver();

const SECRETS = {
  header: 'Bearer header-7c1f0e9a',
  keyword: 'keyword-4be2a6d1',
  prometheus: 'Basic cHJvbTpldGhldXM=',
  routingKey: 'r'.repeat(16) + '0123456789abcdef',
  hook: 'hook-path-90d3c7aa',
  query: 'query-token-52e8b1',
  password: 'pass-61f0c3d9',
  git: 'git-token-e7a94b20',
};

/** The command line, with a personal key of that person's. */
async function commandLineOf(person: Person, guards = true) {
  const { key: BELAY_TOKEN } = await person.post('/personal-keys', { guards });
  return (args: string[], env: Env = {}) => belay.cli(args, { BELAY_TOKEN, ...env });
}

let files = 0;
function fileOf(contents: object | string) {
  const file = join(belay.folder, `belay-${++files}.yaml`);
  writeFileSync(file, typeof contents === 'string' ? contents : stringify(contents));
  return file;
}

const inProject = (name: string, environment: object) => ({
  projects: [{ name, environments: [{ name: 'live', ...environment }] }],
});
const site = (more: object = {}) => ({
  name: 'site',
  runtime: { kind: 'process', command: ['node', 'site.js'] },
  ...more,
});

describe('an export', () => {
  let text: string;

  beforeAll(async () => {
    const { owner, environment } = belay;
    await owner.patch(`/environments/${environment.id}`, { protected: true, openPlans: 4 });
    await owner.put(`/environments/${environment.id}/metrics`, {
      url: 'http://prometheus.test:9090',
      header: { name: 'Authorization', value: SECRETS.prometheus },
      queries: [{ name: 'errors', query: 'sum(errors{app="$app"})' }],
    });
    const add = (name: string, runtime: object, more = {}) =>
      owner.post('/apps', {
        environmentId: environment.id,
        name,
        runtime: { kind: 'process', ...runtime },
        ...more,
      });
    await add('db', {
      command: ['db', '--password', SECRETS.password, '--port', '5432'],
      settleSeconds: 9,
    });
    const { id } = await add(
      'web',
      { command: ['node', 'web.js'], repository: `https://ci:${SECRETS.git}@git.test/web.git` },
      { dependsOn: ['db'] },
    );
    await owner.patch(`/apps/${id}/env`, { set: [{ name: 'MODE', value: 'fast', plain: true }] });
    await owner.patch(`/apps/${id}/env/DATABASE_URL`, { locked: true });
    for (const check of [
      {
        kind: 'uptime',
        url: receiver.url,
        keyword: SECRETS.keyword,
        header: { name: 'Authorization', value: SECRETS.header },
      },
      { kind: 'uptime', url: `${receiver.url}?token=${SECRETS.query}`, intervalSeconds: 600 },
      { kind: 'threshold', url: receiver.url, query: 'up', threshold: 0 },
    ])
      await owner.post(`/apps/${id}/checks`, { name: 'Health', ...check });
    for (const channel of [
      { kind: 'slack', url: `${receiver.url}/${SECRETS.hook}`, events: ['job.failed'] },
      { kind: 'pagerduty', routingKey: SECRETS.routingKey },
      { kind: 'email', to: ['team@example.com'] },
    ])
      await owner.post('/channels', { name: 'Team', ...channel });
    text = (await (await commandLineOf(owner))(['export'])).stdout;
  });

  const variables = (): Env => ({
    BELAY_SHOP_PRODUCTION_DB_COMMAND_2: SECRETS.password,
    BELAY_SHOP_PRODUCTION_WEB_HEALTH_HEADER: SECRETS.header,
    BELAY_SHOP_PRODUCTION_WEB_HEALTH_KEYWORD: SECRETS.keyword,
    BELAY_SHOP_PRODUCTION_WEB_HEALTH_URL: `${receiver.url}?token=${SECRETS.query}`,
    BELAY_SHOP_PRODUCTION_WEB_REPOSITORY: `https://ci:${SECRETS.git}@git.test/web.git`,
    BELAY_SHOP_PRODUCTION_METRICS_HEADER: SECRETS.prometheus,
    BELAY_CHANNEL_TEAM_URL: `${receiver.url}/${SECRETS.hook}`,
    BELAY_CHANNEL_TEAM_ROUTING_KEY: SECRETS.routingKey,
  });

  test('holds no secret, and lists the variables that stand for them', () => {
    for (const secret of Object.values(SECRETS)) expect(text).not.toContain(secret);
    expect(text.match(/(?<=^# +)BELAY_\w+/gm)).toEqual(Object.keys(variables()));
  });

  test('fits the JSON Schema, which a misspelt field does not', async () => {
    const schema = JSON.parse((await belay.cli(['schema'])).stdout);
    const fits = new Ajv({ validateFormats: false }).compile(schema);
    expect([fits(parse(text)), fits.errors]).toEqual([true, null]);
    expect(fits(parse(text.replace('locked:', 'lokced:')))).toBe(false);
  });

  test('changes nothing where it came from', async () => {
    const cli = await commandLineOf(belay.owner);
    expect((await cli(['apply', '-f', fileOf(text)], variables())).output).toBe(
      'Nothing to change.\n',
    );
  });

  test('gives an empty organization the same set-up, from standard input, and then changes nothing', async () => {
    const other = await belay.addOrganization('other@example.com');
    const { key: BELAY_TOKEN } = await other.post('/personal-keys', { guards: true });
    const env = { BELAY_URL: belay.url, BELAY_TOKEN, ...variables() };
    const dryRun = await belay.cli(['apply', '-f', fileOf(text), '--dry-run'], env);
    for (const secret of Object.values(SECRETS)) expect(dryRun.output).not.toContain(secret);

    const piped = startBelayProcess(['apply', '-f', '-'], env);
    piped.process.stdin!.end(text);
    expect([await piped.exited, piped.output]).toEqual([
      0,
      expect.stringContaining('14 changes made'),
    ]);
    expect((await belay.cli(['export'], env)).stdout).toBe(text);
    expect((await belay.cli(['apply', '-f', fileOf(text)], env)).output).toBe(
      'Nothing to change.\n',
    );

    await other.patch('/apps/web/env', { set: pairs({ MODE: 'fast', OTHER: 'x' }) });
    expect((await other.get('/apps/web/env')).items).toMatchObject([
      { name: 'MODE', plain: true },
      { name: 'OTHER', plain: false },
    ]);
  });
});

test('an export can be piped into apply, which waits for it', async () => {
  const pipeline = `"$0" "$1" export | "$0" "$1" apply -f - --dry-run`;
  const other = await belay.addOrganization('piping@example.com');
  const env = { BELAY_URL: belay.url, BELAY_TOKEN: (await other.post('/personal-keys')).key };
  const child = new Child(['sh', '-c', pipeline, process.execPath, BELAY], env);
  expect([await child.exited, child.output]).toEqual([0, 'Nothing to change.\n']);
});

test('a dry run shows each difference, needs no secret, and changes nothing', async () => {
  const cli = await commandLineOf(belay.owner);
  const check = { kind: 'uptime', name: 'Up', url: 'http://site.test' };
  await cli([
    'apply',
    '-f',
    fileOf(inProject('blog', { apps: [site({ locked: ['A', 'B'], checks: [check] })] })),
  ]);

  const changed = site({
    runtime: { kind: 'process', command: ['node', 'site.js'], watchSeconds: 60 },
    locked: ['B', 'C'],
    checks: [{ ...check, intervalSeconds: 30, keyword: { env: 'WORD' } }],
  });
  const file = fileOf(inProject('blog', { protected: true, apps: [changed] }));
  const expected = `protect environment blog/live
  - protected: false
  + protected: true
change the runtime of app blog/live/site
  - watchSeconds: 0
  + watchSeconds: 60
set the locked names of app blog/live/site
  - A
  + C
change check Up of app blog/live/site
  - intervalSeconds: 60
  + intervalSeconds: 30
  - hasKeyword: false
  + hasKeyword: true
  + keyword: from WORD, which is not set
4 changes would be made.
`;
  expect((await cli(['apply', '-f', file, '--dry-run'])).output).toBe(expected);

  expect(await cli(['apply', '-f', file])).toMatchObject({
    code: 1,
    output: expect.stringMatching(/yaml:\d+: The variable WORD must be set\n.*Nothing was applied/),
  });
  expect((await cli(['apply', '-f', file, '--dry-run'])).output).toBe(expected);

  const unguarded = await commandLineOf(belay.owner, false);
  expect((await unguarded(['apply', '-f', file], { WORD: 'x' })).output).toContain(
    'To unlock A needs the "guards" permission',
  );
});

test("a dry run shows no variable's value, nor the value that it replaces", async () => {
  const cli = await commandLineOf(belay.owner);
  const runtime = { kind: 'process', command: ['site', { env: 'ARGUMENT' }] };
  const file = fileOf(inProject('wiki', { apps: [site({ runtime })] }));
  await cli(['apply', '-f', file], { ARGUMENT: 'old' });
  expect((await cli(['apply', '-f', file, '--dry-run'], { ARGUMENT: 'n"e\\w' })).output).toContain(
    '  - command: ••••••\n  + command: ["site",{"env":"ARGUMENT"}]\n',
  );
});

test('a secret that is written out, or has the wrong form, is refused and not quoted', async () => {
  const cli = await commandLineOf(belay.owner);
  const literal = await cli([
    'apply',
    '-f',
    fileOf({ channels: [{ kind: 'slack', name: 'S', url: `https://hooks.test/${SECRETS.hook}` }] }),
  ]);
  expect(literal.output).toMatch(
    /^belay: \S+:4: url: It is secret, so write \{ env: NAME \}, and set that variable\n$/,
  );
  const file = fileOf({ channels: [{ kind: 'pagerduty', name: 'P', routingKey: { env: 'KEY' } }] });
  const { output } = await cli(['apply', '-f', file], { KEY: 'too-short' });
  expect(output).toContain('KEY: Must be the 32 characters');
  expect(output).not.toContain('too-short');
});

test('a secret is replaced when that is asked for, and never goes to a new address by itself', async () => {
  const cli = await commandLineOf(belay.owner);
  const file = fileOf({
    channels: [{ kind: 'webhook', name: 'Hook', url: { env: 'HOOK' }, events: [] }],
  });
  expect((await cli(['apply', '-f', file], { HOOK: `${receiver.url}/old` })).output).toContain(
    'shown this once, is whsec_',
  );
  const rotated = { HOOK: `${receiver.url}/new` };
  expect((await cli(['apply', '-f', file], rotated)).output).toBe('Nothing to change.\n');
  expect((await cli(['apply', '-f', file, '--update-secrets'], rotated)).output).toContain(
    '1 change made',
  );

  const channels: Json[] = (await belay.owner.get('/channels')).items;
  await belay.owner.post(`/channels/${channels.find(({ name }) => name === 'Hook').id}/test`);
  await eventually(() => expect(receiver.requests.map(({ path }) => path)).toContain('/new'));

  const { id } = await belay.owner.post('/channels', {
    kind: 'pagerduty',
    name: 'Pager',
    routingKey: SECRETS.routingKey,
  });
  await expect(belay.owner.patch(`/channels/${id}`, { url: receiver.url })).rejects.toThrow(
    'never goes to a new address',
  );
});
