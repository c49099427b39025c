import { addAlertSource, firing } from '../support/alerts.js';
import { pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();
let source: Awaited<ReturnType<typeof addAlertSource>>;
beforeAll(async () => void (source = await addAlertSource(belay)));

describe('an agent that stands by', () => {
  test('wakes for a newer incident in its grant, and for no other', async () => {
    const [own, hidden] = [
      await belay.addApp({ deploy: false }),
      await belay.addApp({ deploy: false }),
    ];
    const agent = await belay.connect({ role: 'reader', grant: { apps: [own.id] } });
    const { incident: old } = await source.fire(own);
    expect(await agent.call('list_incidents', { after: old.id, waitSeconds: 0.3 })).toMatchObject({
      items: [],
      after: old.id,
    });

    const waiting = agent.call('list_incidents', { after: old.id, waitSeconds: 25 });
    await source.fire(hidden);
    const { incident } = await source.fire(own);
    expect(await waiting).toMatchObject({ items: [{ id: incident.id }], after: incident.id });
    expect((await agent.call('list_incidents', { after: old.openedAt })).items.at(0).id).toBe(
      incident.id,
    );
    expect((await agent.call('list_incidents', { after: 'yesterday' })).reason).toBe(
      'invalid-arguments',
    );
  });

  test('misses none of those that several sources open at once', async () => {
    const app = await belay.addApp({ deploy: false });
    const agent = await belay.connect({ grant: { apps: [app.id] } });
    const sources = await times(4, () => addAlertSource(belay));
    const sending = times(40, (index) => sources[index % 4]!.send(firing({ belay_app: app.id })));
    const seen: string[] = [];
    for (let after; seen.length < 40;) {
      const answer: Json = await agent.call('list_incidents', {
        after,
        waitSeconds: 10,
        limit: 50,
      });
      expect(answer.items).not.toEqual([]);
      seen.push(...answer.items.map(({ id }: Json) => id));
      ({ after } = answer);
    }
    await sending;
    expect(new Set(seen).size).toBe(40);
  });
});

describe('a firing alert', () => {
  const set = (app: Json, SIGN: string) =>
    belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ SIGN }) });
  const isGood = (app: Json, good: boolean) =>
    eventually(async () =>
      expect((await belay.owner.get(`/apps/${app.id}/description`)).spec.good).toBe(good),
    );
  const watched = ({ job }: Json) =>
    eventually(async () =>
      expect((await belay.owner.get(`/deployments/${job.id}`)).steps.at(-1).name).toBe('watching'),
    );

  test('is a finding, and takes back the proof of the change that it came after', async () => {
    const [app, agent] = [
      await belay.addApp({ runtime: { provenSeconds: 0.2 } }),
      await belay.connect(),
    ];
    await isGood(app, true);
    const job = await belay.owner.ended(await set(app, 'closed'));
    await isGood(app, true);
    await source.fire(app, { alertname: 'JustSoYouKnow', severity: 'info' });
    expect((await agent.call('diagnose_app', { app: app.id })).findings).toEqual([]);

    const { incident } = await source.fire(app, {}, { summary: 'Half of the requests fail' });
    await isGood(app, false);
    expect((await agent.call('diagnose_app', { app: app.id })).findings).toMatchObject([
      {
        cause: 'firing-alert',
        evidence: expect.stringContaining('\n> HighErrorRate: Half of the requests fail'),
        change: { id: job.id },
      },
    ]);
    expect((await agent.call('get_incident', { id: incident.id })).incident.suspects[0].id).toBe(
      job.id,
    );

    // The alert lags behind the repair, which is no reason to page anybody.
    await belay.owner.ended(await set(app, 'open'));
    expect((await agent.call('diagnose_app', { app: app.id })).next).toMatchObject({
      tool: 'get_incident',
      arguments: { id: incident.id },
    });
  });

  test('reverts a job that is being watched, unless one of its name fired before', async () => {
    const app = await belay.addApp({ env: { SIGN: 'open' }, deploy: false });
    await belay.act(app, 'deploy');
    await belay.owner.patch(`/apps/${app.id}`, { runtime: { ...app.runtime, watchSeconds: 3 } });
    const first = await set(app, 'closed');
    await watched(first);
    await source.fire(app);
    expect(await belay.owner.ended(first)).toMatchObject({
      status: 'reverted',
      cause: { kind: 'firing-alert', detail: 'The alert: HighErrorRate' },
    });

    const second = await set(app, 'ajar');
    await watched(second);
    await source.fire(app, { pod: 'another' });
    expect(await belay.owner.ended(second)).toMatchObject({
      status: 'succeeded',
      summary: expect.stringContaining('An alert still fires'),
    });
  });
});
