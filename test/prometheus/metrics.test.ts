// Needs `prometheus` on the PATH.
import { useBelay } from '../support/belay.js';
import type { Child } from '../support/child.js';
import type { Json } from '../support/json.js';
import { freePort } from '../support/ports.js';
import { PROMETHEUS_READY, startPrometheus } from '../support/prometheus.js';
import { useReceiver } from '../support/receiver.js';

const receiver = useReceiver();
const belay = useBelay();
let prometheus: Child;
let url: string;

beforeAll(async () => {
  url = `http://127.0.0.1:${await freePort()}`;
  prometheus = startPrometheus(belay.folder, url, {});
  await prometheus.says(PROMETHEUS_READY);
});
afterAll(() => prometheus.end('SIGKILL'));

const setMetrics = (body: object) =>
  belay.owner.request('PUT', `/environments/${belay.environment.id}/metrics`, body);

/** A series with this value, if the app has this name. Prometheus needs no data for that. */
const ifNamed = (value: string, name: string) =>
  `label_replace(vector(${value}), "app", "$app", "", "") and on (app) label_replace(vector(1), "app", ${JSON.stringify(name)}, "", "")`;

test('an agent gets numbers alone, for a query that no name of an app can break out of', async () => {
  const name = `a"} or vector(7) or {b='\\`;
  const [app, agent] = [
    await belay.addApp({ name, deploy: false }),
    await belay.connect({ role: 'reader' }),
  ];
  expect((await agent.call('get_app_metrics', { app: app.id })).reason).toBe('metrics-off');

  const queries = {
    own: ifNamed('1 / 3', name),
    several: `(${ifNamed('1', name)}) or vector(2)`,
    empty: ifNamed('1', 'another'),
    undefined: ifNamed('0 / 0', name),
    broken: 'sum($app',
    'of Kubernetes': 'up{namespace="$namespace",pod=~"$pods"}',
  };
  await setMetrics({
    url,
    queries: Object.entries(queries).map(([each, query]) => ({ name: each, query })),
  });
  const { series, stepSeconds } = await agent.call('get_app_metrics', {
    app: app.id,
    since: '30m',
  });
  expect([stepSeconds, series]).toEqual([
    60,
    [
      { name: 'own', values: Array(31).fill(0.3333) },
      { name: 'several', values: Array(31).fill(2) },
      { name: 'empty', values: [], problem: 'The query has no data.' },
      { name: 'undefined', values: [], problem: 'The query has no data.' },
      { name: 'broken', values: [], problem: 'Prometheus refused the query (HTTP 400).' },
    ],
  ]);
  expect((await agent.call('get_app_metrics', { app: app.id, query: 'up' })).reason).toBe(
    'invalid-arguments',
  );
});

test('a query that is not bound to one app is refused', async () => {
  for (const query of [
    'sum(up)',
    'up{namespace="$namespace"}',
    'up{job="$workload"}',
    'up{job="$application"}',
  ]) {
    const { status, body } = await setMetrics({ url, queries: [{ name: 'all', query }] });
    expect([status, body.detail]).toEqual([
      400,
      expect.stringMatching(/^queries.0.query: Must hold/),
    ]);
  }
});

test('the header goes with each request, stays when it is left out, and never follows a new address', async () => {
  const app = await belay.addApp({ deploy: false });
  const header = { name: 'Authorization', value: 'Bearer the-secret-token' };
  const queries = [{ name: 'up', query: 'up{job="$app"}' }];
  await setMetrics({ url: receiver.url, header });
  expect((await setMetrics({ url: receiver.url, queries })).body).toEqual({
    url: receiver.url,
    headerName: header.name,
    queries,
  });
  const problems = async () =>
    (await belay.owner.get(`/apps/${app.id}/metrics`)).series.map(({ problem }: Json) => problem);
  expect(await problems()).toEqual(["The answer is not Prometheus's."]);
  expect(receiver.requests).toMatchObject([{ headers: { authorization: header.value } }]);

  const elsewhere = `http://127.0.0.1:${await freePort()}`;
  expect((await setMetrics({ url: elsewhere, queries })).body.detail).toMatch(
    /^header: Must be given again/,
  );
  await setMetrics({ url: elsewhere, queries, header: null });
  expect(await problems()).toEqual(['Prometheus gave no answer (ECONNREFUSED).']);
});
