import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';

const belay = useBelay();

const valueOf = async ({ id }: Json, name: string) =>
  (await belay.owner.post(`/apps/${id}/env/${name}/reveal`)).value;

async function runOn(contents: string | Buffer, ...args: string[]) {
  const file = join(belay.folder, 'given');
  writeFileSync(file, contents);
  const { key: BELAY_TOKEN } = await belay.owner.post('/personal-keys', { guards: true });
  return belay.cli([...args, '-f', file], { BELAY_TOKEN });
}

describe('a .env file', () => {
  test('has in its preview every line that the save would refuse', async () => {
    const { id } = await belay.addApp({ deploy: false });
    await belay.owner.put(`/apps/${id}/databases/db`, { variables: pairs({ DB: 'a', SAME: 'b' }) });
    const text = `GREETING=hi\nPORT=3000\nDB=other\nSAME=b\nBIG=${'x'.repeat(70_000)}\nA=\${GREETING}`;
    const preview = await belay.owner.post(`/apps/${id}/env-file/preview`, { text });
    expect(preview).toMatchObject({
      variables: [{ name: 'GREETING' }, { name: 'SAME' }, { name: 'A' }],
      problems: [
        { line: 2, message: 'PORT is reserved for Belay.' },
        { line: 3, message: 'DB is supplied by an attached database.' },
        { line: 5, message: 'The value of BIG is over 64 KiB.' },
      ],
      warnings: [{ line: 6 }],
    });
    expect(
      (await belay.owner.request('POST', `/apps/${id}/env-file`, { text })).body,
    ).toMatchObject({
      reason: 'name-reserved',
      detail: 'Line 2: PORT is reserved for Belay. Nothing was changed.',
    });
  });

  test('is imported by the command line from UTF-16, and refused in Windows-1252', async () => {
    const app = await belay.addApp({ deploy: false });
    const text = 'Db__Pass=grün-4711\r\n';
    expect(await runOn(Buffer.from(text, 'latin1'), 'import-env', app.id)).toMatchObject({
      code: 1,
      output: expect.stringContaining('Windows-1252'),
    });
    const bytes = Buffer.from(`\uFEFF${text}`, 'utf16le');
    expect((await runOn(bytes, 'import-env', app.id)).output).toContain('1 variable saved.');
    expect(await valueOf(app, 'Db__Pass')).toBe('grün-4711');
  });
});

test('a plan may change a name with lower case that is set, and may make none', async () => {
  const { id: environmentId, name } = await belay.addEnvironment('live', { protected: true });
  const app = await belay.addApp({ environmentId, deploy: false, env: { Log__Level: 'info' } });
  const agent = await belay.connect({ role: 'reader' });
  const propose = (values: Record<string, string>) =>
    agent.call('request_plan', {
      environment: name,
      steps: [{ action: 'env', app: app.id, set: pairs(values) }],
    });
  expect(await propose({ Log__Other: 'x' })).toMatchObject({ reason: 'name-invalid' });
  const { plan } = await propose({ Log__Level: 'debug' });
  await belay.owner.post(`/plans/${plan.id}/apply`);
  await eventually(async () => expect(await valueOf(app, 'Log__Level')).toBe('debug'));
});

test('an international address is one account in both spellings, and gets its mail', async () => {
  const member = await belay.addMember('restricted', 'Team@Bücher.example');
  const email = 'team@xn--bcher-kva.example';
  expect((await member.get('/session')).user.email).toBe(email);
  expect(
    (await belay.owner.request('POST', '/invitations', { email, role: 'restricted' })).status,
  ).toBe(409);

  await belay.anonymous.post('/password-resets', { email: 'team@bücher.example' });
  await belay.owner.post('/invitations', { email: 'josé@example.xn--p1ai', role: 'restricted' });
  // The mail server gives domains in Unicode.
  await eventually(() =>
    expect(belay.mailbox.mails.flatMap(({ recipients }) => recipients)).toEqual(
      expect.arrayContaining(['team@bücher.example', 'josé@example.рф']),
    ),
  );
});

describe('a name with a no-break space', () => {
  const name = 'my\u00A0shop';
  const runtime = { kind: 'process', command: ['node', 'site.js'] };
  const check = { kind: 'uptime', url: 'http://127.0.0.1:1/', intervalSeconds: 3600 };
  const model = { baseUrl: 'http://127.0.0.1:1/v1' };

  test('is given to nothing, new or renamed', async () => {
    const { owner, environment } = belay;
    const app = await belay.addApp({ deploy: false });
    const made = async (path: string, body: object) =>
      (await owner.post(path, { ...body, name: 'fine' })).id;
    const connection = await made('/connections', { agent: 'Agent' });
    const calls: [string, string, object?][] = [
      ['POST', '/projects'],
      ['PATCH', `/projects/${environment.projectId}`],
      ['POST', `/projects/${environment.projectId}/environments`],
      ['PATCH', `/environments/${environment.id}`],
      ['POST', '/apps', { environmentId: environment.id, runtime }],
      ['PATCH', `/apps/${app.id}`],
      ['POST', `/apps/${app.id}/checks`, check],
      ['PATCH', `/checks/${await made(`/apps/${app.id}/checks`, check)}`],
      ['POST', '/channels', { kind: 'email' }],
      ['PATCH', `/channels/${await made('/channels', { kind: 'email' })}`],
      ['POST', '/models', model],
      ['PATCH', `/models/${await made('/models', model)}`],
      ['POST', '/connections', { agent: 'Agent' }],
      ['PATCH', `/connections/${connection}`],
      ['POST', `/connections/${connection}/keys`],
      ['POST', '/personal-keys'],
      ['POST', '/alert-sources'],
    ];
    for (const [method, path, body] of calls) {
      const { detail } = (await owner.request(method, path, { ...body, name })).body;
      expect([path, detail]).toEqual([path, expect.stringContaining('no-break space (U+00A0)')]);
    }
    const attached = await owner.request('PUT', `/apps/${app.id}/databases/${name}`, {
      variables: pairs({ A: 'a' }),
    });
    expect(attached.body.detail).toContain('U+00A0');
  });

  test('is refused in belay.yaml, with its line, before anything is made', async () => {
    const apps = [{ name, runtime }];
    const text = stringify({ projects: [{ name: 'new', environments: [{ name: 'live', apps }] }] });
    expect(await runOn(text, 'apply')).toMatchObject({
      code: 1,
      output: expect.stringMatching(
        /given:6: name: .*no-break space \(U\+00A0\).*\n.*Nothing was applied/,
      ),
    });
  });

  test('stays in use where Belay has it already', async () => {
    const { id } = await belay.addEnvironment('old');
    await belay.withDatabase((sql) =>
      sql('UPDATE environments SET name = $1 WHERE id = $2', [name, id]),
    );
    const path = encodeURIComponent(`shop/${name}`);
    expect(await belay.owner.patch(`/environments/${path}`, { name, openPlans: 2 })).toMatchObject({
      id,
      name,
    });

    const apps = [{ name: 'site', runtime, locked: ['Db__Pass'] }];
    const text = stringify({ projects: [{ name: 'shop', environments: [{ name, apps }] }] });
    expect(await runOn(Buffer.from(`\uFEFF${text}`, 'utf16le'), 'apply')).toMatchObject({
      code: 0,
    });
    expect((await belay.owner.get(`/apps/${path}%2Fsite/env`)).lockedNames).toEqual(['Db__Pass']);
  });
});

describe('belay.yaml', () => {
  const file = (project: string) =>
    `projects:\n  - name: ${project}\n    environments:\n      - name: grün\nchannels:\n  - { kind: email, name: Büro }\n`;

  test('means the same with accents apart from their letters, and with CR for line ends', async () => {
    expect((await runOn(file('Köln').normalize('NFD'), 'apply')).output).toContain(
      '3 changes made',
    );
    expect((await runOn(file('Köln').replaceAll('\n', '\r'), 'apply')).output).toBe(
      'Nothing to change.\n',
    );
  });

  test('finds a name that is stored with its accent apart', async () => {
    const { id } = await belay.owner.post('/projects', { name: 'Zurich' });
    await belay.withDatabase((sql) =>
      sql('UPDATE projects SET name = $1 WHERE id = $2', ['Zu\u0308rich', id]),
    );
    const { code, output } = await runOn(file('Zürich'), 'apply');
    expect([code, output]).toEqual([0, expect.not.stringContaining('create project')]);
  });

  test.each([
    [file('a').replace('name: a', 'name:\u00A0a'), /given:2: It holds a no-break space/],
    [file('a').replace('    env', '\u00A0   env'), /given:3: It holds a no-break space/],
    ['# nothing yet\n', /given: is empty/],
  ])('names a mistake that cannot be seen (case %#)', async (text, mistake) => {
    expect(await runOn(text, 'apply')).toMatchObject({
      code: 1,
      output: expect.stringMatching(mistake),
    });
  });
});
