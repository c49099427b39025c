import { addAlertSource, firing, incidentsOf } from '../support/alerts.js';
import { useHarness } from '../support/harness.js';
import { InProcessBelay } from '../support/in-process/in-process-belay.js';
import type { Json } from '../support/json.js';
import { usePaging } from '../support/paging.js';
import { useReceiver } from '../support/receiver.js';
import { eventually, times } from '../support/wait.js';

// What only the passing of time brings about. These put the clock forward, so they never run as services.

const receiver = useReceiver();
const belay = useHarness(new InProcessBelay());
const { pagerDuty } = usePaging(belay);

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

const incidentsAre = (app: { id: string }, expected: object[]) =>
  eventually(async () => expect(await incidentsOf(belay, app)).toMatchObject(expected));

test('an app that stays down opens an incident, where a person has turned that on', async () => {
  const watched = await belay.addEnvironment('watched', { healthIncidents: true });
  const breakable = (environmentId: string) =>
    belay.addApp({ environmentId, env: { BREAKABLE: 'yes' } });
  const [mended, stopped, closed] = (await times(3, () => breakable(watched.id))) as Json;
  const unwatched = await breakable(belay.environment.id);
  for (const app of [unwatched, mended, stopped, closed]) await app.break();
  for (const app of [mended, stopped, closed])
    await incidentsAre(app, [{ source: 'health', status: 'open', title: 'The app is down' }]);

  await belay.owner.post(`/incidents/${(await incidentsOf(belay, closed))[0].id}/close`);
  await belay.act(stopped, 'stop');
  await belay.act(mended, 'restart');
  await incidentsAre(stopped, [{ resolution: 'app-stopped' }]);
  await incidentsAre(mended, [{ resolution: 'recovered' }]);
  await incidentsAre(closed, [{ resolution: 'closed' }]);
  expect(await incidentsOf(belay, unwatched)).toEqual([]);
});

test('a storm is gathered into a few messages that count every incident, and holds up no escalation', async () => {
  belay.clock.advance(HOUR);
  const [source, agent] = [await addAlertSource(belay), await belay.connect()];
  await belay.owner.post('/channels', {
    kind: 'webhook',
    name: 'hook',
    url: receiver.url,
    events: ['incident.opened'],
  });
  const apps = await times(3, (index) => belay.addApp({ name: `stormy-${index}`, deploy: false }));
  const wave = async () =>
    source.send(...(await times(100, (index) => firing({ belay_app: apps[index % 3]!.id }))));
  const mails = () => belay.mailbox.mails.filter(({ text }) => text?.includes('stormy'));
  await wave();
  await eventually(() => expect(mails()).not.toEqual([]));
  // The first pause is 15 seconds, which a slow machine would outlast.
  await belay.withDatabase((sql) =>
    sql(`UPDATE outbox_tempos SET tempo = jsonb_set(tempo, '{pause,until}',
      to_jsonb(extract(epoch FROM now()) * 1000 + ${HOUR})) WHERE "group" = 'incidents'`),
  );
  await wave();

  const { incident } = await source.fire(apps[0]!);
  await agent.call('escalate', { app: apps[0]!.id, summary: 'Help', incident: incident.id });
  await eventually(() => expect(pagerDuty.pages('stormy')).toHaveLength(1));
  await eventually(() =>
    expect(
      mails()
        .slice(-2)
        .map(({ subject }) => subject),
    ).toEqual([
      expect.stringContaining('incident opened,'),
      expect.stringContaining('needs a person'),
    ]),
  );

  belay.clock.advance(HOUR);
  const opened = (subject = '') =>
    Number(/(\d+) incidents opened/.exec(subject)?.[1] ?? subject.includes('incident opened'));
  await eventually(() =>
    expect(mails().reduce((sum, { subject }) => sum + opened(subject), 0)).toBe(201),
  );
  expect(mails().length).toBeLessThanOrEqual(5);
  expect(mails().at(-1)!.text).toMatch(
    /shop\/production\/stormy-0: \d+ incidents opened[^]*> \d+× HighErrorRate/,
  );
  await eventually(() => expect(receiver.requests).toHaveLength(mails().length - 1));
  expect(JSON.parse(receiver.requests[0]!.body)).toMatchObject({
    type: 'incidents.gathered',
    data: { apps: apps.map(() => ({ resolved: 0 })) },
  });
});

test('every plan is announced, fast ones together, and one that still waits after 30 minutes once more', async () => {
  const environment = await belay.addEnvironment('planned', { openPlans: 10 });
  const agent = await belay.connect({ agent: 'Planner' });
  const plans: Json[] = [];
  for (const { id } of await times(8, () =>
    belay.addApp({ environmentId: environment.id, deploy: false }),
  )) {
    const steps = [{ app: id, action: 'env', set: [{ name: 'A', value: '1' }] }];
    plans.push((await agent.call('request_plan', { environment: environment.id, steps })).plan);
  }
  const mails = () => belay.mailbox.about('to approve');
  await eventually(() => {
    belay.clock.advance(1000);
    expect(
      plans.map(({ link }) => mails().filter(({ text }) => text!.includes(link)).length),
    ).toEqual(plans.map(() => 1));
  });
  expect(mails().length).toBeLessThan(plans.length);

  for (const { id } of plans.slice(1)) await belay.owner.post(`/plans/${id}/dismiss`);
  expect(belay.mailbox.about('Still open')).toEqual([]);
  belay.clock.advance(30 * MINUTE);
  await eventually(() =>
    expect(belay.mailbox.about('Still open')).toMatchObject([
      { text: expect.stringContaining(plans[0].link) },
    ]),
  );
});

test('an alert that is not heard of for a day expires, and opens anew if it still fires', async () => {
  const source = await addAlertSource(belay);
  const [silenced, repeated] = (await times(2, () => belay.addApp({ deploy: false }))) as Json;
  const [{ alert: ofSilenced }, { alert: ofRepeated }] = [
    await source.fire(silenced),
    await source.fire(repeated),
  ];
  belay.clock.advance(23 * HOUR);
  await source.send(ofRepeated);
  await incidentsAre(silenced, [{ status: 'open' }]);

  belay.clock.advance(HOUR);
  await incidentsAre(silenced, [{ resolution: 'expired' }]);
  expect(await incidentsOf(belay, repeated)).toMatchObject([{ status: 'open' }]);
  await source.send(ofSilenced, ofSilenced);
  await incidentsAre(silenced, [{ status: 'open' }, { resolution: 'expired' }]);
});

test('an escalation that nobody has closed pages again the next day, and closing it resolves both', async () => {
  const [app, agent] = [await belay.addApp({ deploy: false }), await belay.connect()];
  const escalate = () => agent.call('escalate', { app: app.id, summary: 'Help' });
  const { incident } = await escalate();
  belay.clock.advance(24 * HOUR);
  expect(await escalate()).toMatchObject({ paged: true, incident });
  await belay.owner.post(`/incidents/${incident.id}/close`);
  await eventually(() =>
    expect(pagerDuty.pages(`/${app.name}:`)).toMatchObject([
      { resolved: true },
      { resolved: true },
    ]),
  );
});
