import { parse } from 'csv-parse/sync';
import { toolCall } from '../support/agent.js';
import { pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { times } from '../support/wait.js';

const belay = useBelay({ BELAY_CALL_TIMEOUT_SECONDS: '8' });

let BELAY_TOKEN: string;
beforeAll(
  async () =>
    void (BELAY_TOKEN = (await belay.owner.post('/personal-keys', { readOnly: true })).key),
);

const rows = async (query: string): Promise<Json[]> =>
  (await belay.owner.get(`/audit?${query}`)).items;
const verify = () => belay.cli(['audit', 'verify'], { BELAY_TOKEN });
const run = (text: string) => belay.withDatabase((sql) => sql(text));

test('each call has its row by the time it is answered, and filters find it', async () => {
  const app = await belay.addApp();
  const agent = await belay.connect({ role: 'deployer', agent: '=cmd()' });
  const { job } = await agent.call('restart_app', { app: app.name });
  await agent.call('set_env_vars', { app: app.id, set: pairs({ A: 'a value' }) });
  await agent.call('get_app', { app: '=HYPERLINK("x"),y' });
  await agent.call('get_app', {});

  expect(await rows(`connection=${agent.id}`)).toMatchObject([
    { tool: 'get_app', outcome: 'failed', reason: 'invalid-arguments' },
    { tool: 'get_app', outcome: 'refused', reason: 'grant' },
    { tool: 'set_env_vars', outcome: 'refused', reason: 'permission' },
    {
      tool: 'restart_app',
      outcome: 'succeeded',
      target: app.id,
      jobId: job.id,
      keyId: expect.stringMatching(/^key_/),
      durationMs: expect.any(Number),
    },
  ]);
  expect(await rows(`connection=${agent.id}&outcome=refused&tool=get_app`)).toHaveLength(1);
  expect(await rows('tool=create_app')).toMatchObject([
    { actor: { type: 'member' }, target: app.id },
  ]);
  expect(await rows('since=2999-01-01T00:00:00Z')).toEqual([]);

  const exported = (format: string) =>
    belay.cli(['audit', 'export', '--format', format, '--connection', agent.id], { BELAY_TOKEN });
  expect(
    (await exported('jsonl')).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(await rows(`connection=${agent.id}`));
  const csv: Json[] = parse((await exported('csv')).stdout, { columns: true });
  expect(csv.map(({ target }) => target)).toEqual(['', `'=HYPERLINK("x"),y`, app.id, app.id]);
  expect(csv.at(-1)).toMatchObject({
    actor: expect.stringMatching(/^"=cmd\(\)" \(.+\)$/),
    actorType: 'agent',
    actorId: agent.id,
    targetName: `shop/production/${app.name}`,
  });
});

test("an app's rows include those about its jobs, and refusals that named it", async () => {
  const [app, other] = [await belay.addApp(), await belay.addApp({ deploy: false })];
  const { path, job } = await belay.owner.get(`/apps/${app.id}`);
  const agent = await belay.connect({ grant: { apps: [other.id] } });
  for (const named of [app.name, path, app.id, other.id])
    await agent.call('get_app', { app: named });
  await agent.call('get_deployment', { id: job.id });

  const found = await rows(`connection=${agent.id}&target=${app.id}`);
  expect(found.map(({ target }) => target)).toEqual([job.id, app.id, path, app.name]);
});

test('a refused call names its target, and a change of a guard says what it changed', async () => {
  const { owner } = belay;
  const [app, other] = [
    await belay.addApp({ deploy: false }),
    await belay.addEnvironment('other', { protected: true }),
  ];
  const agent = await belay.connect({ grant: { apps: [app.id] }, limits: { changesPerHour: 1 } });
  for (const A of ['1', '2']) await agent.call('set_env_vars', { app: app.id, set: pairs({ A }) });
  await agent.call('stop_app', { app: app.name });
  expect(await rows(`connection=${agent.id}&reason=frozen`)).toMatchObject([{ target: app.id }]);

  await belay.anonymous
    .withKey(BELAY_TOKEN)
    .request('POST', `/apps/${app.id}/actions`, { action: 'stop' });
  await owner.request('POST', `/apps/${app.id}/actions`, { action: 'stop' });
  await owner.patch(`/environments/${other.id}`, { protected: false });
  await owner.patch(`/connections/${agent.id}`, {
    role: 'operator',
    grant: { environments: [other.id] },
  });
  await owner.patch(`/apps/${app.id}/env/A`, { locked: true, plain: true });
  expect((await rows('limit=5')).toReversed()).toMatchObject([
    { reason: 'permission', target: app.id, detail: 'action: "stop"' },
    { reason: 'not-deployed', tool: 'stop_app', target: app.id },
    { target: other.id, detail: 'protected: true → false' },
    {
      target: agent.id,
      detail: `role: "maintainer" → "operator"; grant.environments: +${other.id}; grant.apps: -${app.id}`,
    },
    { target: app.id, detail: 'locked: +A; plain: +A' },
  ]);
});

test("a deletion's row keeps the name of what is gone", async () => {
  const { owner } = belay;
  const app = await belay.addApp({ deploy: false });
  const url = `${belay.url}/healthz`;
  for (const [add, remove, body] of [
    ['/alert-sources', '/alert-sources', {}],
    ['/channels', '/channels', { kind: 'email', events: ['job.failed'] }],
    ['/models', '/models', { baseUrl: url }],
    [`/apps/${app.id}/checks`, '/checks', { kind: 'uptime', url }],
  ] as const) {
    const { id } = await owner.post(add, { name: 'short-lived', ...body });
    await owner.delete(`${remove}/${id}`);
    expect((await rows(`target=${id}`))[0].detail).toMatch(/: short-lived$/);
  }
});

test('while no row can be written, no call is answered and Belay is not ready', async () => {
  const agent = await belay.connect();
  const statuses = async () => [
    (await agent.post(toolCall('whoami'))).status,
    ...(await Promise.all(belay.urls.map(async (url) => (await fetch(`${url}/readyz`)).status))),
  ];
  await run('ALTER TABLE audit ADD CONSTRAINT full_disk CHECK (position IS NOT NULL) NOT VALID');
  expect(new Set(await statuses())).toEqual(new Set([503]));
  await run('ALTER TABLE audit DROP CONSTRAINT full_disk');
  expect(new Set(await statuses())).toEqual(new Set([200]));
}, 180_000);

test('a call past the time limit answers with its audit id', async () => {
  const app = await belay.addApp();
  const agent = await belay.connect();
  const { job } = await agent.call('set_env_vars', {
    app: app.id,
    set: pairs({ SLOW_MS: '600000' }),
  });
  const late = await agent.call('get_deployment', { id: job.id, waitSeconds: 25 });

  expect(late).toMatchObject({
    code: 'failed',
    reason: 'timeout',
    message: expect.stringContaining('Read the status'),
  });
  expect(await rows(`callId=${late.auditId}`)).toMatchObject([
    { outcome: 'failed', reason: 'timeout' },
  ]);
  await belay.act(app, 'stop');
});

test('an internal error shows only an audit id, and its row has the detail', async () => {
  const { id: app } = await belay.addApp({ deploy: false, env: { A: 'a value' } });
  const agent = await belay.connect();
  await run(`UPDATE secret_values SET name = 'MOVED' WHERE app_id = '${app}'`);

  const answer = await agent.call('get_app_logs', { app });
  expect(Object.keys(answer).sort()).toEqual(['auditId', 'code', 'message', 'retry']);
  expect(answer.message).not.toContain('authenticate');
  expect(await rows(`callId=${answer.auditId}`)).toMatchObject([
    { outcome: 'failed', detail: expect.stringContaining('unable to authenticate') },
  ]);
});

test('the rows of concurrent calls all join one whole chain', async () => {
  const agent = await belay.connect();
  await times(100, () => agent.post(toolCall('list_apps')));
  expect(await rows(`connection=${agent.id}&limit=200`)).toHaveLength(100);
  expect(await verify()).toMatchObject({
    code: 0,
    output: expect.stringMatching(/intact: \d{3} rows/),
  });
});

test('editing or removing a row by SQL makes `belay audit verify` fail and name the place', async () => {
  const [{ id }] = await run(
    `WITH edited AS (UPDATE audit SET tool = 'edited' WHERE position = 9 RETURNING id) SELECT id::text FROM edited`,
  );
  expect(await verify()).toMatchObject({
    code: 1,
    output: expect.stringContaining(`Row ${id}, at position 9, was edited`),
  });

  await run('DELETE FROM audit WHERE position = 4');
  expect(await verify()).toMatchObject({
    code: 1,
    output: expect.stringMatching(/position 4, just before row \d+, was removed/),
  });
  await belay.stop();
  expect(belay.log).toMatch(/"position":\d+,"hash":"[\w-]{43}","msg":"Audit chain head"/);
});
