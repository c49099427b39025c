import type { Belay } from '../support/belay.js';
import { pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { freePort } from '../support/ports.js';
import { useReceiver } from '../support/receiver.js';
import type { SampleApp } from '../support/sample-app.js';
import { AS_SERVICES } from '../support/shapes.js';
import { eventually, times } from '../support/wait.js';

const KEYWORD = 'keyword-4be81c';
const TOKEN = 'Bearer header-9d27f0';

const receiver = useReceiver();
const belay = useBelay();

const addCheck = (app: SampleApp, options = {}) =>
  belay.owner.post(`/apps/${app.id}/checks`, {
    kind: 'uptime',
    name: 'Home',
    url: `http://127.0.0.1:${app.port}/`,
    intervalSeconds: 1,
    failuresToOpen: 2,
    ...options,
  });

const incidentsOf = async ({ id }: SampleApp) =>
  (await belay.owner.get(`/incidents?appId=${id}`)).items;

const expectStatus = ({ id }: Json, status: string) =>
  eventually(async () => expect((await belay.owner.get(`/checks/${id}`)).status).toBe(status));

/** Waits until the check has run this many more times. */
async function runs({ id }: Json, count: number) {
  const seen = new Set();
  await eventually(async () => {
    seen.add((await belay.owner.get(`/checks/${id}`)).checkedAt);
    expect(seen.size).toBeGreaterThan(count);
  });
}

const expectIncidents = (app: SampleApp, expected: object[]) =>
  eventually(async () => expect(await incidentsOf(app)).toMatchObject(expected));

const requestsTo = (path: string) => receiver.requests.filter((request) => request.path === path);

test('an app that goes down opens one incident beside the change before it, and its recovery closes it', async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  // It passes the safe switch, and breaks the app later.
  const change = await agent.call('set_env_vars', {
    app: app.id,
    set: pairs({ BREAKABLE: 'yes' }),
  });
  await agent.ended(change);
  const check = await addCheck(app);
  await expectStatus(check, 'passing');
  await app.break();

  await expectIncidents(app, [{ status: 'open' }]);
  await runs(check, 3);
  const incident = {
    status: 'open',
    appPath: `shop/production/${app.name}`,
    check: { name: 'Home', hasKeyword: false, hasHeaderValue: false },
    detail: expect.stringContaining('No answer'),
    changes: { jobs: [{ id: change.job.id }, { kind: 'deploy' }], env: [{ set: ['BREAKABLE'] }] },
  };
  expect((await agent.call('list_incidents', { status: 'open' })).items).toMatchObject([incident]);
  expect(await agent.call('diagnose_app', { app: app.id })).toMatchObject({
    message: expect.stringContaining('1 open incident'),
    // To stay small, a diagnosis may leave out the older changes.
    incidents: [{ ...incident, changes: { env: incident.changes.env } }],
  });
  const outsider = await belay.connect({ grant: {} });
  expect(await outsider.call('list_incidents')).toMatchObject({ items: [], checks: { total: 0 } });

  await agent.call('set_env_vars', { app: app.id, remove: ['BREAKABLE'] });
  await expectIncidents(app, [{ ...incident, status: 'resolved', resolution: 'recovered' }]);
  const [{ id }] = await incidentsOf(app);
  await eventually(() =>
    expect(belay.mailbox.about(`${app.name}: incident`)).toMatchObject([
      {
        text: expect.stringMatching(
          `env change by "Claude Code"[^]*set_env_vars[^]*/incidents/${id}`,
        ),
      },
      { subject: expect.stringContaining('has recovered') },
    ]),
  );
});

test('an app that is stopped on purpose opens none', async () => {
  const app = await belay.addApp({ env: { SLOW_MS: '3000' } });
  const check = await addCheck(app, { failuresToOpen: 1 });
  await expectStatus(check, 'passing');
  await belay.act(app, 'stop');
  await runs(check, 2);
  await expectStatus(check, 'paused');
  await belay.act(app, 'start');
  await expectStatus(check, 'passing');
  expect(await incidentsOf(app)).toEqual([]);
});

test('its secrets show nowhere, also when the app logs them, and never go to a new address', async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  const header = { name: 'Authorization', value: TOKEN };
  const check = await addCheck(app, {
    url: `${receiver.url}/secret?token=in-query`,
    keyword: KEYWORD,
    header,
  });
  await app.print(`saw ${TOKEN} and ${KEYWORD}\n`);
  await expectIncidents(app, [{ detail: expect.stringContaining('without the keyword') }]);
  expect(requestsTo('/secret?token=in-query')[0]!.headers.authorization).toBe(TOKEN);

  const flags = { hasKeyword: true, hasHeaderValue: true };
  expect((await agent.call('list_incidents', { app: app.id })).items).toMatchObject([
    { check: flags },
  ]);
  expect(await agent.call('diagnose_app', { app: app.id })).toMatchObject({
    health: 'healthy',
    cause: 'failing-check',
    checks: [flags],
  });
  await eventually(async () =>
    expect((await agent.call('get_app_logs', { app: app.id })).logs).toContain('saw •'),
  );
  expect(agent.heard.join()).not.toContain('in-query');

  const change = (body: object) => belay.owner.request('PATCH', `/checks/${check.id}`, body);
  expect((await change({ url: `${receiver.url}/moved` })).body.detail).toContain(
    'header: Must be given again',
  );
  await eventually(() =>
    expect(belay.mailbox.about(`${app.name}: incident opened`)).toHaveLength(1),
  );
  const tables = ['checks', 'incidents', 'events', 'audit', 'deliveries', 'secret_values'];
  const everything = tables
    .map((table) => `SELECT to_jsonb(t) FROM ${table} AS t`)
    .join(' UNION ALL ');
  const shown = JSON.stringify([
    check,
    agent.heard,
    belay.log,
    await belay.withDatabase((sql) => sql(everything)),
  ]);
  for (const secret of [KEYWORD, TOKEN]) expect(shown).not.toContain(secret);

  expect(
    (await change({ url: `${receiver.url}/moved`, header: null, keyword: null })).body,
  ).toMatchObject({ hasKeyword: false, hasHeaderValue: false });
  await expectIncidents(app, [{ resolution: 'recovered' }]);
  expect(requestsTo('/moved')[0]!.headers.authorization).toBeUndefined();
}, 180_000);

test('a check runs once an interval, whatever the number of replicas', async () => {
  const app = await belay.addApp();
  const began = Date.now();
  const check = await addCheck(app, { url: `${receiver.url}/paced`, intervalSeconds: 2 });
  await eventually(() => expect(requestsTo('/paced').length).toBeGreaterThanOrEqual(5));
  const intervals = (Date.now() - began) / 2000;
  expect(requestsTo('/paced').length).toBeLessThanOrEqual(intervals + 2);
  // The sweeper alone would leave three intervals between any two. A busy machine only puts off such a streak.
  await eventually(() => {
    const sent = requestsTo('/paced')
      .slice(-4)
      .map(({ at }) => at);
    expect(Math.max(...sent.slice(1).map((at, index) => at - sent[index]!))).toBeLessThan(4000);
  });
  await belay.owner.delete(`/checks/${check.id}`);
});

(AS_SERVICES ? test : test.skip)(
  'checks go on while Redis is away, and are scheduled anew when it is back',
  async () => {
    const check = await addCheck(await belay.addApp());
    await expectStatus(check, 'passing');
    const { redis } = (belay as Belay).shape;
    await redis!.stop();
    await runs(check, 2);
    await redis!.start();
    await eventually(async () => {
      const began = Date.now();
      await runs(check, 3);
      expect(Date.now() - began).toBeLessThan(6000);
    });
  },
);

test('an unreachable Prometheus reads as unknown, not as healthy', async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  const url = `http://127.0.0.1:${await freePort()}`;
  const check = await addCheck(app, { kind: 'threshold', url, query: 'up', threshold: 0 });
  await runs(check, 3);
  for (const tool of ['list_incidents', 'diagnose_app']) {
    expect((await agent.call(tool, { app: app.id })).message).toContain('1 check cannot tell');
  }
  expect(await belay.owner.get(`/checks/${check.id}`)).toMatchObject({
    status: 'unknown',
    detail: expect.stringContaining('ECONNREFUSED'),
  });
  expect(await incidentsOf(app)).toEqual([]);
});

test('deleting a check, or its app, closes its incident', async () => {
  const app = await belay.addApp();
  const [first, second] = await times(2, () => addCheck(app, { keyword: KEYWORD }));
  await expectIncidents(app, [{ status: 'open' }, { status: 'open' }]);
  await belay.owner.delete(`/checks/${first.id}`);
  expect((await belay.owner.get(`/incidents?appId=${app.id}&status=resolved`)).items).toMatchObject(
    [{ check: { id: first.id }, resolution: 'check-deleted' }],
  );
  await belay.owner.delete(`/apps/${app.id}`);
  await expectIncidents(app, Array(2).fill({ status: 'resolved', appPath: null }));
  await eventually(async () =>
    expect((await belay.owner.request('GET', `/checks/${second.id}`)).status).toBe(404),
  );
});

test('a check that is sent again with its Idempotency-Key is added once', async () => {
  const app = await belay.addApp({ deploy: false });
  const keyed = belay.owner.with({ 'idempotency-key': 'check-1' });
  const check = { kind: 'uptime', name: 'Home', url: receiver.url };
  const [first, second] = await times(2, () => keyed.post(`/apps/${app.id}/checks`, check));
  expect(second.id).toBe(first.id);
});

test('a bad check is refused, naming the cause', async () => {
  const app = await belay.addApp({ deploy: false });
  const refusalOf = (options: object) => addCheck(app, options).catch((error) => error.message);
  expect(await refusalOf({ url: 'file:///etc/hostname' })).toContain('url:');
  expect(await refusalOf({ url: `${receiver.url}/a\0b` })).toContain('url:');
  expect(await refusalOf({ intervalSeconds: 0 })).toContain('intervalSeconds:');
  expect(await refusalOf({ header: { name: 'A', value: 'b\r\nC: d' } })).toContain('header.value:');
  expect(await refusalOf({ header: { name: 'Upgrade', value: 'b' } })).toContain('header.name:');
  expect(await refusalOf({ header: { name: 'Host', value: 'a/b' } })).toContain('header.value:');
  expect(await refusalOf({ kind: 'threshold', threshold: 1 })).toContain('query:');
  const [{ id }] = await times(20, () => addCheck(app, { intervalSeconds: 3600 }));
  expect(await refusalOf({})).toContain('20 checks at most');
  expect(
    (await belay.owner.request('PATCH', `/checks/${id}`, { query: 'up' })).body.detail,
  ).toContain('query:');
});
