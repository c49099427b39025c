import { addAlertSource, resolved } from '../support/alerts.js';
import { OWNER, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { usePaging } from '../support/paging.js';
import { ROUTING_KEY } from '../support/stand-ins.js';
import { eventually } from '../support/wait.js';

const belay = useBelay();
const { pagerDuty, given, pagesAre, allSent } = usePaging(belay);

test('a page that PagerDuty throttles is tried again, and its resolution never overtakes it', async () => {
  await allSent();
  const [app, agent] = [await belay.addApp({ deploy: false }), await belay.connect()];
  pagerDuty.failures.push(429, 500);
  const { incident } = await agent.call('escalate', { app: app.id, summary: 'Help' });
  await belay.owner.post(`/incidents/${incident.id}/close`);
  await pagesAre(app, [{ resolved: true }]);
  await allSent();
  expect(
    (await belay.owner.get(`/deliveries?channel=${given.channel.id}&limit=2`)).items,
  ).toMatchObject([
    { type: 'incident.resolved', attempts: 1 },
    { type: 'incident.escalated', attempts: 3 },
  ]);
});

test('an event that PagerDuty rejects is not sent again, and its key is shown to nobody', async () => {
  await allSent();
  pagerDuty.failures.push(400);
  await belay.owner.post(`/channels/${given.channel.id}/test`);
  const latest = async () =>
    (await belay.owner.get(`/deliveries?channel=${given.channel.id}&limit=1`)).items;
  await eventually(async () =>
    expect(await latest()).toMatchObject([
      { status: 'failed', attempts: 1, lastError: 'Answered HTTP 400' },
    ]),
  );
  expect(given.channel.events).toEqual(['incident.escalated']);
  expect(
    JSON.stringify([await belay.owner.get('/channels'), await latest(), belay.log]),
  ).not.toContain(ROUTING_KEY);
});

test('a page that PagerDuty rejects is mailed to the owners, once', async () => {
  await allSent();
  const owners = (await belay.owner.get('/channels')).items.find(
    ({ kind }: Json) => kind === 'email',
  );
  const agent = await belay.connect();
  for (const events of [['incident.escalated'], []]) {
    await belay.owner.patch(`/channels/${owners.id}`, { events });
    const app = await belay.addApp({ deploy: false });
    pagerDuty.failures.push(400);
    await agent.call('escalate', { app: app.id, summary: 'Help' });
    await allSent();
    expect(belay.mailbox.recipientsAbout(`/${app.name}: "Claude Code"`)).toEqual([OWNER.email]);
  }
});

test("a page goes on the oldest of the day's alerts, and outlasts a later one, an informational one and an expiry", async () => {
  const [app, agent, own] = [
    await belay.addApp({ deploy: false }),
    await belay.connect(),
    await addAlertSource(belay),
  ];
  const [info, root, ofPod] = [
    await given.source.fire(app, { severity: 'info' }),
    await own.fire(app),
    await given.source.fire(app),
  ];
  expect((await agent.call('escalate', { app: app.id, summary: 'Help' })).incident.id).toBe(
    root.incident.id,
  );
  await given.source.send(resolved(info.alert), resolved(ofPod.alert));
  await belay.owner.delete(`/alert-sources/${own.id}`);
  await eventually(async () =>
    expect((await belay.owner.get(`/incidents/${root.incident.id}`)).resolution).toBe('expired'),
  );
  await allSent();
  await pagesAre(app, [{ resolved: false }]);
});
