import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { objects } from './support/cluster.js';
import { INSTALLERS, TOOLS } from './support/installers.js';
import { cronJobOf } from './support/manifests.js';
import { patch } from './support/repairs.js';
import { useSite, Workload } from './support/site.js';

const site = useSite();
const { belay } = site;
const TOKEN = 'tok-3f9a1c77e2b04d68';
let named = 0;

async function givenCronJob(
  install: (manifest: Json) => Promise<unknown> = (each) => objects.create(each),
  health = 'unknown',
) {
  const name = `report-${++named}`;
  const manifest = cronJobOf(site.namespace, name, { SAYS: 'first report', TOKEN });
  const task = new Workload(belay, manifest);
  await install(manifest);
  await task.adopt(health);
  await task.configure({ provenSeconds: 0 });
  const agent = await belay.connect({ role: 'responder' });
  const call = (tool: string, args = {}) => agent.call(tool, { app: task.id, ...args });
  let runs = 0;
  return {
    task,
    agent,
    call,
    container: async (): Promise<Json> =>
      (await task.live()).spec.jobTemplate.spec.template.spec.containers[0],
    /** Starts a run, and waits until Belay shows that it has come that far. */
    run: async (outcome: string) => {
      // Kubernetes gives times to the second, and a run counts only for what was changed before it.
      const nextSecond = Math.ceil(Date.now() / 1000) * 1000;
      await eventually(() => expect(Date.now()).toBeGreaterThan(nextSecond));
      const job = `${name}-run-${++runs}`;
      await site.kubectl('create', 'job', job, `--from=${task.reference}`);
      await eventually(async () =>
        expect((await call('describe_app')).schedule.runs[0]).toMatchObject({ name: job, outcome }),
      );
    },
  };
}

test('its health is that of its last run, and its logs are those of its runs', async () => {
  const { task, call, run } = await givenCronJob();
  expect(await call('diagnose_app')).toMatchObject({
    cause: 'none',
    message: expect.stringContaining('no good run yet'),
  });
  await run('succeeded');
  await task.shows({ state: 'running', health: 'healthy' });
  expect(await call('diagnose_app')).toMatchObject({ cause: 'none' });
  const logs = JSON.stringify(await call('get_app_logs'));
  expect(logs).toContain(', with ');
  expect(logs).not.toContain(TOKEN);

  await site.kubectl('set', 'env', task.reference, 'EXIT=7');
  await run('failed');
  await task.shows({ health: 'down' });
  expect(await call('diagnose_app')).toMatchObject({
    cause: 'run-failed',
    evidence: { exitCode: 7, logs: expect.stringContaining(', with ') },
  });
  expect((await call('get_app_logs', { instance: 'all' })).instances).toHaveLength(2);
  expect((await call('get_app_logs', { search: ', with ' })).lines).toBe(2);
});

test('a change is good only once a run has tried it, and what broke a run is restored', async () => {
  const { task, agent, call, run, container } = await givenCronJob();
  const isGood = async () => (await call('describe_app')).spec.good;
  await run('succeeded');
  await eventually(async () => expect(await isGood()).toBe(true));

  await site.kubectl('set', 'env', task.reference, 'EXIT=1');
  const [change] = await eventually(async () => {
    const { items } = await call('list_changes');
    expect(items).toMatchObject([
      { differences: [{ object: task.reference, path: 'containers/app/env/EXIT' }] },
    ]);
    return items;
  });
  expect(await isGood()).toBe(false);

  await run('failed');
  const { next, findings } = await call('diagnose_app');
  expect(findings).toMatchObject([{ cause: 'run-failed', change: { id: change.id } }]);
  await task.shows({ health: 'down' });
  expect(await agent.ended(await agent.call(next.tool, next.arguments))).toMatchObject({
    kind: 'restore',
    status: 'succeeded',
    summary: expect.stringContaining('No run has tried the change yet'),
  });
  expect((await container()).env).toEqual(pairs({ SAYS: 'first report', TOKEN }));
  expect((await call('diagnose_app')).findings[0].evidence).toContain('has an earlier template');

  await task.configure({ bounds: { maxMemory: '1Gi' } });
  expect((await agent.ended(await call('resize_app', { memoryLimit: '1Gi' }))).status).toBe(
    'succeeded',
  );
  expect((await container()).resources).toEqual({ limits: { memory: '1Gi' } });

  await run('succeeded');
  await task.shows({ health: 'healthy' });
});

test('a run that cannot start shows before it has failed', async () => {
  const { task, call, run } = await givenCronJob();
  await run('succeeded');
  await site.kubectl('set', 'image', task.reference, 'app=standin.test/task:2-missing');
  await run('running');
  await task.shows({ health: 'down' });
  expect(await call('diagnose_app')).toMatchObject({ cause: 'image-pull' });
});

test('stop suspends it, and start resumes it, also when somebody else does', async () => {
  const { task, agent, call } = await givenCronJob();
  for (const [tool, suspend] of [
    ['stop_app', true],
    ['start_app', false],
  ] as const) {
    expect(await agent.ended(await call(tool))).toMatchObject({ status: 'succeeded' });
    expect((await task.live()).spec.suspend).toBe(suspend);
  }
  await site.kubectl('patch', task.reference, ...patch({ spec: { suspend: true } }));
  await task.shows({ state: 'stopped', job: { summary: 'Changed outside Belay: suspended.' } });

  for (const [tool, args] of [
    ['restart_app', {}],
    ['scale_app', { replicas: 2 }],
  ] as const) {
    await belay.act(task, 'start');
    expect(await call(tool, args)).toMatchObject({ reason: 'wrong-state' });
    await belay.act(task, 'stop');
  }
});

test('an agent starts one that was adopted suspended only by a plan', async () => {
  const { call } = await givenCronJob(
    (manifest) => objects.create({ ...manifest, spec: { ...manifest.spec, suspend: true } }),
    'down',
  );
  expect(await call('start_app')).toMatchObject({
    reason: 'approval-required',
    next: { tool: 'request_plan' },
  });
});

test('an agent changes one that is not failing only by a plan', async () => {
  const { task, agent, call, run, container } = await givenCronJob();
  await run('succeeded');
  await task.shows({ health: 'healthy' });
  const asks = { reason: 'approval-required', message: expect.stringContaining('not failing') };
  expect(await call('set_env_vars', { set: pairs({ EXIT: '1' }) })).toMatchObject(asks);
  expect(await call('deploy_app', { version: '2' })).toMatchObject(asks);
  const { next, ...refusal } = await call('resize_app', { memoryLimit: '64Mi' });
  expect(refusal).toMatchObject({
    reason: expect.stringMatching(/approval-required|out-of-bounds/),
  });

  const { plan } = await agent.call(next.tool, next.arguments);
  await belay.owner.post(`/plans/${plan.id}/apply`);
  expect(await agent.planEnded(plan)).toMatchObject({ status: 'applied' });
  expect((await container()).resources).toEqual({ limits: { memory: '64Mi' } });

  await belay.owner.ended(
    await belay.owner.patch(`/apps/${task.id}/env`, { set: pairs({ EXIT: '4' }) }),
  );
  await run('failed');
  await task.shows({ health: 'down' });
  expect(await agent.ended(await call('set_env_vars', { remove: ['EXIT'] }))).toMatchObject({
    status: 'succeeded',
  });
  await run('succeeded');
});

test.each(TOOLS)('after a deploy and an env change, %s upgrades it as before', async (tool) => {
  const installation = INSTALLERS[tool](site.namespace, `release-${named}`);
  const { task, container } = await givenCronJob((manifest) => installation.apply([manifest]));
  await belay.act(task, 'deploy', { version: 'hot' });
  await belay.owner.ended(
    await belay.owner.patch(`/apps/${task.id}/env`, { set: pairs({ SAYS: 'hot' }) }),
  );
  await eventually(async () =>
    expect((await belay.owner.get(`/overrides?app=${task.id}`)).items).toMatchObject([
      { differences: [{ path: 'containers/app/env/SAYS' }] },
      { differences: [{ path: 'containers/app/image' }] },
    ]),
  );

  const next = cronJobOf(site.namespace, task.name, { SAYS: 'second report', TOKEN });
  next.spec.jobTemplate.spec.template.spec.containers[0].image = 'standin.test/task:2';
  await installation.apply([next]);
  expect(await container()).toMatchObject({
    image: 'standin.test/task:2',
    env: expect.arrayContaining(pairs({ SAYS: 'second report' })),
  });
});
