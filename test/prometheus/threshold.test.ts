// Needs `prometheus` on the PATH.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { useBelay } from '../support/belay.js';
import type { Child } from '../support/child.js';
import type { Json } from '../support/json.js';
import { freePort } from '../support/ports.js';
import { PROMETHEUS_READY, scraping, startPrometheus } from '../support/prometheus.js';
import type { SampleApp } from '../support/sample-app.js';
import { eventually } from '../support/wait.js';

const ERROR_RATE = 'sum(rate(requests_total{code=~"5.+"}[5s])) / sum(rate(requests_total[5s]))';

const belay = useBelay();
let prometheus: Child;
let url: string;
let target: string;
let app: SampleApp;

/** Each scrape finds a hundred more requests, and this many of them failed. */
let failing = 0;
const totals = { 200: 0, 500: 0 };
const exporter = createServer((_request, response) => {
  totals[200] += 100 - failing;
  totals[500] += failing;
  const lines = Object.entries(totals).map(
    ([code, count]) => `requests_total{code="${code}"} ${count}\n`,
  );
  response.setHeader('content-type', 'text/plain; version=0.0.4').end(lines.join(''));
});

function runPrometheus() {
  prometheus = startPrometheus(belay.folder, url, scraping(target));
  return prometheus.says(PROMETHEUS_READY);
}

beforeAll(async () => {
  const port = await freePort();
  await once(exporter.listen(port, '127.0.0.1'), 'listening');
  target = `127.0.0.1:${port}`;
  url = `http://127.0.0.1:${await freePort()}`;
  [app] = await Promise.all([belay.addApp(), runPrometheus()]);
});

afterAll(async () => {
  exporter.close().closeAllConnections();
  await prometheus.end('SIGKILL');
});

const addThreshold = (query: string, options = {}) =>
  belay.owner.post(`/apps/${app.id}/checks`, {
    kind: 'threshold',
    name: 'Errors',
    url,
    query,
    threshold: 0.05,
    intervalSeconds: 1,
    ...options,
  });

const expectReading = ({ id }: Json, status: string, words: string) =>
  eventually(async () =>
    expect(await belay.owner.get(`/checks/${id}`)).toMatchObject({
      status,
      detail: expect.stringContaining(words),
    }),
  );

const incidents = async () => (await belay.owner.get('/incidents')).items;

test('an error rate opens an incident, which stays open while Prometheus is away, and closes when it falls', async () => {
  const check = await addThreshold(ERROR_RATE);
  await expectReading(check, 'passing', 'gives 0,');
  failing = 25;
  await expectReading(check, 'failing', 'gives 0.25,');
  await eventually(async () => expect(await incidents()).toMatchObject([{ status: 'open' }]));

  await prometheus.end();
  failing = 0;
  await expectReading(check, 'unknown', 'ECONNREFUSED');
  expect(await (await belay.connect()).call('list_incidents')).toMatchObject({
    message: expect.stringContaining('1 check cannot tell'),
    items: [{ status: 'open', check: { query: ERROR_RATE, threshold: 0.05 } }],
  });

  await runPrometheus();
  await eventually(async () =>
    expect(await incidents()).toMatchObject([{ resolution: 'recovered' }]),
  );
  await eventually(() => expect(belay.mailbox.about('incident')).toHaveLength(2));
}, 180_000);

test.each([
  ['0.05', 'passing', 'gives 0.05,'],
  ['requests_total', 'failing', 'above 0.05'],
  ['vector(1) / 0', 'failing', 'Infinity'],
  ['vector(0) / 0', 'unknown', 'no data'],
  ['no_such_metric', 'unknown', 'no data'],
  ['requests_total[1m]', 'unknown', 'not an instant vector'],
  ['sum(', 'unknown', 'refused the query'],
])('the query %s reads as %s', async (query, status, words) => {
  await expectReading(await addThreshold(query, { failuresToOpen: 100 }), status, words);
});
