import { OWNER, pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { useReceiver } from '../support/receiver.js';
import { eventually } from '../support/wait.js';

const receiver = useReceiver();
const belay = useBelay();

const deliveries = async (query = ''): Promise<Json[]> =>
  (await belay.owner.get(`/deliveries?${query}`)).items;
const shown = async ({ id }: Json) =>
  (await belay.owner.get('/channels')).items.find((each: Json) => each.id === id);
const addMailChannel = (name: string, to: string[], events: string[] = []) =>
  belay.owner.post('/channels', { kind: 'email', name, to, events });
const mailsTo = (address: string) =>
  belay.mailbox.mails.filter(({ recipients }) => recipients.includes(address));

const expectLatest = (address: string, expected: object) =>
  eventually(async () =>
    expect((await deliveries()).find(({ recipient }) => recipient === address)).toMatchObject(
      expected,
    ),
  );
const FAILING = { status: 'pending', lastError: expect.any(String) };
const cancelled = (why: string) => ({
  status: 'failed',
  cancelled: true,
  lastError: expect.stringContaining(why),
});

async function goDown() {
  receiver.status = 500;
  await belay.mailbox.stop();
}
async function comeUp() {
  receiver.status = 200;
  await belay.mailbox.stop();
  await belay.mailbox.start();
}
afterEach(comeUp);

describe.each(['email', 'webhook', 'slack', 'pagerduty'])('a channel of the kind %s', (kind) => {
  async function addFailing(name: string) {
    const address =
      kind === 'email'
        ? { to: [`${name}@example.com`] }
        : { url: `${receiver.url}/${kind}/${name}` };
    const routingKey = kind === 'pagerduty' ? 'k'.repeat(32) : undefined;
    const channel = await belay.owner.post('/channels', {
      kind,
      name,
      events: [],
      routingKey,
      ...address,
    });
    await goDown();
    await belay.owner.post(`/channels/${channel.id}/test`);
    await eventually(async () =>
      expect((await shown(channel)).failure.error).toMatch(/ECONNREFUSED|HTTP 500/),
    );
    return channel;
  }

  test('is failing, with the cause, until a message gets through', async () => {
    const channel = await addFailing('mended');
    const [delivery] = await deliveries(`channel=${channel.id}`);
    expect(delivery).toMatchObject({ ...FAILING, channelName: 'mended' });
    expect(delivery.text).not.toContain('works');
    await comeUp();
    await eventually(async () => expect((await shown(channel)).failure).toBeUndefined());
    expect(await deliveries(`channel=${channel.id}`)).toMatchObject([{ status: 'delivered' }]);
  });

  test('takes its pending messages with it, which keep its name', async () => {
    const channel = await addFailing('deleted');
    await belay.owner.delete(`/channels/${channel.id}`);
    await eventually(async () =>
      expect(await deliveries(`channel=${channel.id}`)).toMatchObject([
        { ...cancelled('The channel was deleted'), channelName: 'deleted' },
      ]),
    );
  });
});

test('an escalation still reaches an owner who is taken out of its channel while it waits', async () => {
  const { id, events } = (await belay.owner.get('/channels')).items.at(-1);
  await belay.owner.patch(`/channels/${id}`, { events: ['incident.escalated'] });
  const [app, agent] = [await belay.addApp({ deploy: false }), await belay.connect()];
  await goDown();
  await agent.call('escalate', { app: app.id, summary: 'Help' });
  await expectLatest(OWNER.email, { ...FAILING, type: 'incident.escalated' });

  await belay.owner.patch(`/channels/${id}`, { to: ['on-call@example.com'] });
  await eventually(async () =>
    expect(await deliveries(`channel=${id}`)).toMatchObject([cancelled('no longer in')]),
  );
  await comeUp();
  await eventually(() =>
    expect(belay.mailbox.recipientsAbout('needs a person')).toEqual([OWNER.email]),
  );
  await belay.owner.patch(`/channels/${id}`, { to: [], events });
});

test('a deleted channel takes no mail that another channel, or a freeze, still asks for', async () => {
  const events = ['connection.frozen'];
  const first = await addMailChannel('first', ['both@example.com', 'one@example.com'], events);
  await addMailChannel('second', ['both@example.com'], events);
  const { id: app } = await belay.addApp({ deploy: false });
  const agent = await belay.connect({ agent: 'Hasty', limits: { changesPerHour: 1 } });
  await goDown();
  for (const A of ['1', '2']) await agent.call('set_env_vars', { app, set: pairs({ A }) });
  await expectLatest('one@example.com', FAILING);

  const owners = (await belay.owner.get('/channels')).items.at(-1);
  for (const { id } of [first, owners]) await belay.owner.delete(`/channels/${id}`);
  await expectLatest('one@example.com', cancelled('deleted'));
  await comeUp();
  await eventually(() =>
    expect(belay.mailbox.recipientsAbout('Hasty')).toEqual(['both@example.com', OWNER.email]),
  );
});

test('an invitation that is withdrawn or replaced is not mailed', async () => {
  const invite = (email: string) => belay.owner.post('/invitations', { email, role: 'admin' });
  await goDown();
  const { id } = await invite('withdrawn@example.com');
  await invite('twice@example.com');
  await expectLatest('twice@example.com', FAILING);
  await belay.owner.delete(`/invitations/${id}`);
  const { link } = await invite('twice@example.com');
  await comeUp();

  await expectLatest('withdrawn@example.com', cancelled('withdrawn'));
  await eventually(async () =>
    expect((await deliveries()).filter(({ status }) => status === 'pending')).toEqual([]),
  );
  expect(mailsTo('withdrawn@example.com')).toEqual([]);
  expect(mailsTo('twice@example.com')).toMatchObject([{ text: expect.stringContaining(link) }]);
});

test('a member who is removed leaves the channels only if that is asked, and then gets no pending mail', async () => {
  const [stays, leaves] = [await belay.addMember('admin'), await belay.addMember('admin')];
  const channel = await addMailChannel('team', [stays.email, leaves.email]);
  await goDown();
  await belay.owner.post(`/channels/${channel.id}/test`);
  await expectLatest(leaves.email, { ...FAILING, type: 'channel.test' });

  await belay.owner.delete(`/members/${stays.id}`);
  await belay.owner.delete(`/members/${leaves.id}?fromChannels=true`);
  expect((await shown(channel)).to).toEqual([stays.email]);
  await expectLatest(leaves.email, cancelled('no longer in the channel'));
  await comeUp();
  await expectLatest(stays.email, { type: 'channel.test', status: 'delivered' });
});

test('a former member who is invited again can reset their password, by a link that says when it is used', async () => {
  const { anonymous, owner } = belay;
  const { id, email } = await belay.addMember('admin');
  await owner.delete(`/members/${id}`);
  const { link } = await owner.post('/invitations', { email, role: 'restricted' });
  await anonymous.post('/password-resets', { email });
  const token = await eventually(
    () => /#(\S+)/.exec(belay.mailbox.about('Reset your password')[0]!.text!)![1],
  );

  expect(await anonymous.post('/password-resets/preview', { token })).toEqual({ email });
  const password = 'a new password';
  const reset = await anonymous.request('POST', '/password-resets/confirm', { token, password });
  expect([reset.status, reset.headers.has('set-cookie')]).toEqual([200, false]);
  expect((await anonymous.request('POST', '/password-resets/preview', { token })).status).toBe(404);

  await anonymous.post('/invitations/accept', { token: link.split('#')[1], password });
  const back = await anonymous.signIn(email, password);
  expect((await back.get('/session')).organizations).toMatchObject([{ role: 'restricted' }]);
});
