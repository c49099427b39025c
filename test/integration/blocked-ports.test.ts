import { once } from 'node:events';
import { createServer } from 'node:http';
import getPort from 'get-port';
import { useBelay } from '../support/integration.js';
import { eventually } from '../support/wait.js';

/** Some of those that `fetch` refuses. */
const BLOCKED = [6000, 6566, 6665, 6666, 6667, 6668, 6669];

const belay = useBelay();
const asked: string[] = [];
const server = createServer(({ url = '' }, response) => {
  asked.push(url);
  response.end(JSON.stringify({ choices: [] }));
});
let url: string;

beforeAll(async () => {
  const port = await getPort({ host: '127.0.0.1', port: BLOCKED });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${port}`;
  await expect(fetch(url)).rejects.toMatchObject({ cause: { message: 'bad port' } });
});
afterAll(() => server.close().closeAllConnections());

test('an uptime check passes on a port that browsers block', async () => {
  const app = await belay.addApp();
  const check = { kind: 'uptime', name: 'Home', url, intervalSeconds: 1 };
  const { id } = await belay.owner.post(`/apps/${app.id}/checks`, check);
  await eventually(async () =>
    expect((await belay.owner.get(`/checks/${id}`)).status).toBe('passing'),
  );
});

test("a webhook, an app's Prometheus and a model's upstream are reached there too", async () => {
  const channel = await belay.owner.post('/channels', {
    kind: 'webhook',
    name: 'Hook',
    url: `${url}/hook`,
  });
  await belay.owner.post(`/channels/${channel.id}/test`);
  await eventually(() => expect(asked).toContain('/hook'));

  const app = await belay.addApp();
  const queries = [{ name: 'Up', query: 'up{app="$app"}' }];
  await belay.owner.put(`/environments/${belay.environment.id}/metrics`, { url, queries });
  await belay.owner.get(`/apps/${app.id}/metrics`);
  expect(asked).toContainEqual(expect.stringContaining('/api/v1/query_range'));

  const model = await belay.owner.post('/models', { name: 'fast', baseUrl: url });
  const { key } = await belay.connect({ role: 'caller', grant: { models: [model.id] } });
  const answer = await fetch(`${belay.nextUrl()}/v1/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model: 'fast', messages: [{ role: 'user', content: 'Hi' }] }),
  });
  expect(answer.status).toBe(200);
});

test('the command names such a port if Belay is said to be there', async () => {
  expect(await belay.cli(['apps'], { BELAY_URL: url, BELAY_TOKEN: 'belay_pk_x' })).toMatchObject({
    code: 1,
    output: expect.stringContaining(`refuse port ${new URL(url).port}`),
  });
});
