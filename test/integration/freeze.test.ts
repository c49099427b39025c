import { NO_BUDGETS, OWNER, pairs, useBelay } from '../support/integration.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();

async function frozenAgent(options = {}) {
  const app = await belay.addApp({ deploy: false });
  const agent = await belay.connect({ limits: { ...NO_BUDGETS, changesPerHour: 1 }, ...options });
  await agent.call('set_env_vars', { app: app.id, set: pairs({ A: '1' }) });
  expect((await agent.call('set_env_vars', { app: app.id, set: pairs({ A: '2' }) })).reason).toBe(
    'change-limit',
  );
  return { app, agent };
}

test('fifty identical calls at once are one job', async () => {
  const app = await belay.addApp();
  const agent = await belay.connect();
  const answers = await times(50, () => agent.call('restart_app', { app: app.id }));

  expect(new Set(answers.map(({ job }) => job.id)).size).toBe(1);
  expect(answers.filter(({ repeat }) => !repeat)).toHaveLength(1);
  await agent.ended(answers[0]);
  expect(app.starts()).toHaveLength(2);
  expect((await belay.owner.get(`/connections/${agent.id}`)).changesLastHour).toBe(1);
  expect(
    (await belay.owner.get(`/audit?connection=${agent.id}&tool=restart_app&limit=200`)).items,
  ).toHaveLength(50);
});

test('of forty changes at once ten are accepted, and one mail arrives though the mail server was down', async () => {
  const apps = await times(4, () => belay.addApp({ deploy: false }));
  const agent = await belay.connect({ agent: 'Runaway <b>', name: 'loop' });
  const bystander = await belay.connect({ agent: 'Runaway <b>' });
  await belay.mailbox.stop();

  const answers = await times(40, (n) =>
    agent.call('set_env_vars', { app: apps[n % 4]!.id, set: pairs({ [`N${n}`]: 'x' }) }),
  );
  const withReason = (wanted?: string) => answers.filter(({ reason }) => reason === wanted);
  expect(
    [withReason(), withReason('change-limit'), withReason('frozen')].map(({ length }) => length),
  ).toEqual([10, 1, 29]);
  expect(
    withReason()
      .filter(({ message }) => message.includes('Warning'))
      .map(({ changesLeft }) => changesLeft)
      .sort((a, b) => a - b),
  ).toEqual([0, 1, 2]);
  const stored = await Promise.all(apps.map(({ id }) => belay.owner.get(`/apps/${id}/env`)));
  expect(stored.flatMap(({ items }) => items)).toHaveLength(10);

  expect(await agent.call('whoami')).toMatchObject({
    reason: 'frozen',
    retry: 'never',
    message: expect.stringContaining('Do not retry'),
  });
  expect(
    (await (await agent.withKey(agent.key).client()).listTools()).tools.length,
  ).toBeGreaterThan(0);
  expect((await bystander.call('whoami')).left.changes).toBe(10);

  const deliveries = async () => (await belay.owner.get('/deliveries')).items;
  await eventually(async () =>
    expect(await deliveries()).toMatchObject([
      { status: 'pending', lastError: expect.any(String) },
    ]),
  );
  await belay.mailbox.start();
  await eventually(async () => expect(await deliveries()).toMatchObject([{ status: 'delivered' }]));

  expect(belay.mailbox.mails).toMatchObject([
    { subject: '[Belay] Agent "Runaway <b>" (loop) is frozen', recipients: [OWNER.email] },
  ]);
  const { text, html } = belay.mailbox.mails[0]!;
  expect(text).toContain(`${belay.url}/agents/${agent.id}`);
  expect(text).toMatch(/set_env_vars on shop\/production\/web-\d+, refused \(change-limit\)/);
  expect(html).toContain('Runaway &lt;b&gt;');
  expect(html).not.toContain('<b>');
});

test('only a password lifts a freeze, which sets the count to zero', async () => {
  const { app, agent } = await frozenAgent();
  const path = `/connections/${agent.id}`;
  const { key } = await belay.owner.post('/personal-keys');
  const byKey = belay.anonymous.with({ authorization: `Bearer ${key}` });

  expect(
    (await byKey.request('POST', `${path}/lift-freeze`, { password: OWNER.password })).body.reason,
  ).toBe('permission');
  expect(
    (await belay.owner.request('POST', `${path}/lift-freeze`, { password: 'guess' })).body.reason,
  ).toBe('wrong-password');
  await belay.owner.post(`${path}/suspend`);
  expect((await belay.owner.post(`${path}/resume`)).status).toBe('frozen');

  expect(await belay.owner.post(`${path}/lift-freeze`, { password: OWNER.password })).toMatchObject(
    { status: 'active', changesLastHour: 0 },
  );
  expect(
    (await agent.call('set_env_vars', { app: app.id, set: pairs({ A: '2' }) })).envVersion,
  ).toBe(2);
  expect((await belay.owner.get('/audit?tool=lift_freeze')).items).toMatchObject([
    { outcome: 'succeeded', target: agent.id },
    { reason: 'wrong-password' },
    { reason: 'permission' },
  ]);
});

test('revoking needs no password, holds from the next call on every replica, and shows in history', async () => {
  const { app, agent } = await frozenAgent();
  expect((await belay.owner.post(`/connections/${agent.id}/revoke`)).status).toBe('revoked');

  expect((await times(4, () => agent.post({}))).map(({ status }) => status)).toEqual([
    401, 401, 401, 401,
  ]);
  expect((await belay.owner.get(`/apps/${app.id}/env/changes`)).items[0].actor.revoked).toBe(true);
  expect((await belay.owner.request('POST', `/connections/${agent.id}/resume`)).body.reason).toBe(
    'wrong-state',
  );
});

test('reads, refusals, repeats and a call that changes nothing are no changes', async () => {
  const { id: app } = await belay.addApp({ deploy: false });
  const agent = await belay.connect();
  await agent.call('set_env_vars', { app, set: pairs({ A: '1', B: '2' }) });

  expect((await agent.call('set_env_vars', { app, set: pairs({ B: '2', A: '1' }) })).repeat).toBe(
    true,
  );
  expect(await agent.call('set_env_vars', { app, remove: ['NEVER'] })).toMatchObject({
    notSet: ['NEVER'],
    envVersion: 1,
  });
  expect((await agent.call('restart_app', { app })).reason).toBe('not-deployed');
  expect((await agent.call('whoami')).left.changes).toBe(9);
});

test('a freeze reaches the owners and whoever made the connection, whatever the subscriptions', async () => {
  const admin = await belay.addMember('admin');
  const [channel] = (await belay.owner.get('/channels')).items;
  await belay.owner.patch(`/channels/${channel.id}`, { events: [] });
  const { id: app } = await belay.addApp({ deploy: false });
  const agent = await belay.connect(
    { agent: 'Of the admin', limits: { changesPerHour: 1 } },
    admin,
  );
  for (const value of ['1', '2'])
    await agent.call('set_env_vars', { app, set: pairs({ A: value }) });

  await eventually(() =>
    expect(belay.mailbox.recipientsAbout('Of the admin')).toEqual([admin.email, OWNER.email]),
  );
});

test('a frozen connection keeps the limit that it passed, until the freeze is lifted', async () => {
  const path = `/connections/${(await frozenAgent()).agent.id}`;
  expect(await belay.owner.patch(path, { limits: { changesPerHour: 50 } })).toMatchObject({
    passedLimit: 1,
    limits: { changesPerHour: 50 },
  });
  await belay.owner.post(`${path}/lift-freeze`, { password: OWNER.password });
  expect((await belay.owner.get(path)).passedLimit).toBeNull();
});
