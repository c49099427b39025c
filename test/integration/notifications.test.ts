import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Webhook } from 'standardwebhooks';
import { addAlertSource } from '../support/alerts.js';
import { OWNER, pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { useReceiver } from '../support/receiver.js';
import { eventually, times } from '../support/wait.js';

const receiver = useReceiver();
const belay = useBelay();

const received = (path: string) => receiver.requests.filter((request) => request.path === path);
const deliveriesOf = async ({ id }: Json) =>
  (await belay.owner.get(`/deliveries?channel=${id}`)).items;

async function freeze(name: string) {
  const { id: app } = await belay.addApp({ deploy: false });
  const agent = await belay.connect({ agent: name, limits: { changesPerHour: 1 } });
  for (const value of ['1', '2'])
    await agent.call('set_env_vars', { app, set: pairs({ A: value }) });
  return agent;
}

test('a webhook is signed, and tried again under the same id until it is taken', async () => {
  const channel = await belay.owner.post('/channels', {
    kind: 'webhook',
    name: 'pager',
    url: `${receiver.url}/hook`,
    events: ['connection.frozen'],
  });
  receiver.status = 500;
  const agent = await freeze('Hooked');
  await eventually(async () =>
    expect(await deliveriesOf(channel)).toMatchObject([{ lastError: 'Answered HTTP 500' }]),
  );
  receiver.status = 204;
  await eventually(async () =>
    expect(await deliveriesOf(channel)).toMatchObject([{ status: 'delivered' }]),
  );

  const requests = received('/hook');
  expect(new Set(requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  const { body, headers } = requests.at(-1)!;
  expect(new Webhook(channel.secret).verify(body, headers as Json)).toMatchObject({
    type: 'connection.frozen',
    data: { connection: { id: agent.id } },
  });
  await belay.owner.delete(`/channels/${channel.id}`);
});

test("Slack gets an agent's name as plain text, and its address is shown to nobody", async () => {
  const url = `${receiver.url}/services/T0/B0/secretpart`;
  const channel = await belay.owner.post('/channels', { kind: 'slack', name: 'ops', url });
  await freeze('<!channel>');

  const message = await eventually(() =>
    JSON.parse(received('/services/T0/B0/secretpart')[0]!.body),
  );
  expect(message.text).toContain('&lt;!channel&gt;');
  expect(message.blocks.filter(({ text }: Json) => text.type !== 'plain_text')).toMatchObject([
    { text: { text: expect.stringMatching(/^<http[^<>]+>$/) } },
  ]);
  expect(
    JSON.stringify([await belay.owner.get('/channels'), await deliveriesOf(channel), belay.log]),
  ).not.toContain('secretpart');
});

test('a channel gets only what it subscribes to, an address gets it once, and a test always arrives', async () => {
  const team = await belay.owner.post('/channels', {
    kind: 'email',
    name: 'team',
    to: ['team@example.com', OWNER.email],
  });
  const quiet = await belay.owner.post('/channels', {
    kind: 'email',
    name: 'quiet',
    to: ['quiet@example.com'],
    events: ['job.failed'],
  });
  await freeze('Mailed');
  await belay.owner.post(`/channels/${quiet.id}/test`);

  await eventually(() =>
    expect(belay.mailbox.about('A test')).toMatchObject([{ recipients: ['quiet@example.com'] }]),
  );
  await eventually(() =>
    expect(belay.mailbox.recipientsAbout('Mailed')).toEqual([OWNER.email, 'team@example.com']),
  );
  expect([await deliveriesOf(team), await deliveriesOf(quiet)]).toMatchObject([
    [{ recipient: 'team@example.com' }],
    [{ type: 'channel.test' }],
  ]);
});

test("a webhook that hangs takes only a few attempts at once, and holds up no other channel's", async () => {
  const waiting = new Set<unknown>();
  let most = 0;
  const hanging = createServer((_request, response) => {
    most = Math.max(most, waiting.add(response).size);
    response.on('close', () => waiting.delete(response));
  });
  await once(hanging.listen(0, '127.0.0.1'), 'listening');
  const add = (name: string, url: string) =>
    belay.owner.post('/channels', { kind: 'webhook', name, url, events: [] });
  const stuck = await add('stuck', `http://127.0.0.1:${(hanging.address() as AddressInfo).port}`);
  const sound = await add('sound', `${receiver.url}/sound`);

  await times(150, () => belay.owner.post(`/channels/${stuck.id}/test`));
  await belay.owner.post(`/channels/${sound.id}/test`);
  try {
    await eventually(() => expect(received('/sound')).toHaveLength(1));
    expect(most).toBeGreaterThan(0);
    expect(most).toBeLessThanOrEqual(20 * belay.urls.length);
  } finally {
    await belay.owner.delete(`/channels/${stuck.id}`);
    hanging.close().closeAllConnections();
  }
});

test('a mail that the server refuses holds up no later one about the same incident', async () => {
  const [app, agent] = [await belay.addApp({ deploy: false }), await belay.connect()];
  belay.mailbox.refuses = 'incident opened';
  await (await addAlertSource(belay)).fire(app);
  await agent.call('escalate', { app: app.id, summary: 'Help' });
  await eventually(() => expect(belay.mailbox.about('needs a person')).not.toEqual([]));
  expect(belay.mailbox.about('incident opened')).toEqual([]);
});
