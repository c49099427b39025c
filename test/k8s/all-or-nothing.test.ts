import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { objects } from './support/cluster.js';
import { givenRepairable, patch } from './support/repairs.js';
import { useSite } from './support/site.js';
import { type Admission, useWebhook } from './support/webhook.js';

const site = useSite();
const webhook = useWebhook(() => site.namespace);
const { belay } = site;

const ALL = { pool: '10', hasService: true, image: 'idle.test/app:1' };
const NOTHING = { pool: '0', hasService: false, image: 'idle.test/app:2' };

/** Its restore takes three writes: the ConfigMap, the Service and the workload. */
async function givenBroken() {
  const app = await givenRepairable(site, { replicas: 1 });
  const { web, outside, configMap, service, container } = app;
  const before = await outside(
    'patch',
    'configmap',
    web.name,
    ...patch({ data: { POOL: NOTHING.pool } }),
  );
  await outside('delete', 'service', web.name);
  await outside('set', 'image', web.reference, `app=${NOTHING.image}`);
  await web.shows({ artifact: NOTHING.image });
  const state = async () => ({
    pool: ((await objects.read(configMap)) as Json).data.POOL,
    hasService: await objects.read(service).then(
      () => true,
      () => false,
    ),
    image: (await container()).image,
  });
  return { ...app, state, restore: () => app.call('restore_app', { before }) };
}

/** A write that the webhook holds until it is let go. */
class Gate {
  isReached = false;
  open!: (admission: Admission) => void;
  private readonly opened = new Promise<Admission>((resolve) => (this.open = resolve));

  reach() {
    this.isReached = true;
    return this.opened;
  }
}

test('a restore is all or nothing, with operations killed at each write, on the way there and on the way back', async () => {
  // Where the workload is refused, writes 4 and 5 take the first two back.
  const cases = [1, 2, 3, 4, 5].flatMap((write) =>
    [true, false].map((lands) => ({ write, lands, refused: write > 3 })),
  );
  const runs: Json[] = [];
  for (const each of cases)
    runs.push({ ...each, ...(await givenBroken()), gate: new Gate(), writes: 0 });

  webhook.admit = async ({ name, dryRun, kind }) => {
    const run = runs.find(({ web }) => web.name === name);
    if (dryRun || !run) return {};
    if (++run.writes === run.write) return run.gate.reach();
    return run.refused && kind.kind === 'Deployment' ? { deny: 'frozen' } : {};
  };
  const answers = await Promise.all(runs.map(({ restore }) => restore()));
  await eventually(() => expect(runs.filter(({ gate }) => !gate.isReached)).toHaveLength(0));
  await belay.stop('SIGKILL', 'operations');
  for (const { gate, lands } of runs) gate.open(lands ? {} : { deny: 'lost' });
  await belay.start();

  for (const [index, { write, lands, refused, state, changes }] of runs.entries()) {
    const { status, createdAt } = await belay.owner.ended(answers[index]);
    expect({ write, lands, status, ...(await state()) }).toEqual({
      write,
      lands,
      status: refused ? 'failed' : 'succeeded',
      ...(refused ? NOTHING : ALL),
    });
    const since = (await changes()).filter(({ at }: Json) => at > createdAt);
    expect(since.filter(({ actor }: Json) => actor.type === 'external')).toEqual([]);
  }
}, 300_000);

test('a write that the server would refuse is met before any is made, also in an app that is down', async () => {
  const { web, agent, outside, restore, state } = await givenBroken();
  await outside(
    'patch',
    web.reference,
    '--type=merge',
    ...patch({ spec: { strategy: { type: 'Recreate', rollingUpdate: null } } }),
  );
  await outside('set', 'env', web.reference, 'STANDIN=crash');
  await web.shows({ health: 'down' });
  const written: string[] = [];
  webhook.admit = async ({ kind, dryRun }) => {
    if (!dryRun) written.push(kind.kind);
    return kind.kind === 'Service' ? { deny: 'no Services today' } : {};
  };
  expect(await agent.ended(await restore())).toMatchObject({
    status: 'failed',
    summary: expect.stringContaining('The app is as it was'),
    cause: { detail: expect.stringContaining('no Services today') },
  });
  expect([written, await state()]).toEqual([[], NOTHING]);
});

test('what could not be taken back is taken back by the next job', async () => {
  const { web, agent, restore, state } = await givenBroken();
  let writes = 0;
  webhook.admit = async ({ dryRun }) => (dryRun || ++writes === 1 ? {} : { deny: 'out of order' });
  expect((await agent.ended(await restore())).summary).toContain('failed too');
  expect(await state()).toEqual({ ...NOTHING, pool: ALL.pool });

  webhook.admit = async () => ({});
  expect([(await belay.act(web, 'restart')).status, await state()]).toEqual(['succeeded', NOTHING]);
});

test('a plan deletes no policy that its owner has changed since', async () => {
  const { web, agent, outside } = await givenRepairable(site);
  const policy = {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'NetworkPolicy',
    metadata: { name: web.name },
    spec: { podSelector: { matchLabels: { app: web.name } } },
  };
  const steps = [{ app: web.id, action: 'restore', before: await outside('create', policy) }];
  const { plan } = await agent.call('request_plan', { environment: belay.environment.id, steps });
  await outside('patch', 'networkpolicy', web.name, ...patch({ spec: { ingress: [{}] } }));
  await belay.owner.post(`/plans/${plan.id}/apply`);
  expect((await agent.planEnded(plan)).status).toBe('failed');
  expect(await site.kubectl('get', 'networkpolicy', web.name)).toContain(web.name);
});

describe('half way through a restore', () => {
  async function givenHalfWay() {
    const app = await givenBroken();
    const gate = new Gate();
    webhook.admit = async ({ kind, dryRun }) =>
      !dryRun && kind.kind === 'Service' && !gate.isReached ? gate.reach() : {};
    const answer = await app.restore();
    await eventually(() => expect(gate.isReached).toBe(true));
    return { ...app, gate, answer };
  }

  test.each([
    ['stop', (id: string) => belay.owner.post(`/apps/${id}/actions`, { action: 'stop' })],
    ['deletion of the app', (id: string) => belay.owner.delete(`/apps/${id}`)],
  ])("a person's %s takes it back", async (_what, act) => {
    const { web, gate, state } = await givenHalfWay();
    const job = await belay.owner.ended(await act(web.id));
    gate.open({ deny: 'lost' });
    expect([job.status, await state()]).toEqual(['succeeded', NOTHING]);
  });

  test.each([
    ['a hold', (reference: string) => ['annotate', reference, 'belay/hold=now'], NOTHING],
    [
      "somebody's own fix",
      (reference: string) => ['set', 'image', reference, 'app=idle.test/app:3'],
      { ...NOTHING, image: 'idle.test/app:3' },
    ],
  ])('%s stands, and the rest is taken back', async (_what, command, expected) => {
    const { web, agent, gate, state, answer } = await givenHalfWay();
    await site.kubectl(...command(web.reference));
    gate.open({});
    expect([(await agent.ended(answer)).status, await state()]).toEqual(['failed', expected]);
  });
});
