import { pairs } from '../support/belay.js';
import { eventually } from '../support/wait.js';
import { givenRepairable, patch } from './support/repairs.js';
import { useSite } from './support/site.js';

const site = useSite();
const { belay } = site;

/** It tolerates the second node's taint, and so runs on both. */
const onBothNodes = {
  kind: 'DaemonSet',
  replicas: undefined,
  edit: ({ spec }: { spec: { template: { spec: object } } }) =>
    Object.assign(spec.template.spec, { tolerations: [{ key: 'pool', operator: 'Exists' }] }),
} as const;

test('a change reaches every node, and one that breaks it is reverted', async () => {
  const web = await site.addApp(onBothNodes);
  const agent = await belay.connect();
  const setEnv = async (env: Record<string, string>) =>
    agent.ended(await agent.call('set_env_vars', { app: web.id, set: pairs(env) }));

  expect(await setEnv({ MODE: 'fast' })).toMatchObject({ status: 'succeeded' });
  expect((await web.ask()).env.MODE).toBe('fast');
  expect(await agent.call('describe_app', { app: web.id })).toMatchObject({
    replicas: { wanted: 2, ready: 2 },
    instances: [{ revision: '2' }, { revision: '2' }],
  });

  expect(await setEnv({ CRASH: 'yes' })).toMatchObject({
    status: 'reverted',
    cause: { kind: 'crash-loop' },
  });
  await web.shows({ health: 'healthy' });
  expect((await web.ask()).env.CRASH).toBeUndefined();

  const before = (await web.pods()).map(({ metadata }) => metadata.uid);
  expect(await belay.act(web, 'restart')).toMatchObject({ status: 'succeeded' });
  expect((await web.pods()).filter(({ metadata }) => before.includes(metadata.uid))).toEqual([]);
});

test('it cannot be stopped, scaled or billed', async () => {
  const { web, call } = await givenRepairable(site, onBothNodes);
  const refused = (why: string) => ({
    reason: 'wrong-state',
    message: expect.stringContaining(why),
  });
  expect(await call('stop_app')).toMatchObject(refused('cannot be stopped'));
  expect(await call('scale_app', { replicas: 3 })).toMatchObject(refused('cannot be scaled'));
  const billing = { plan: 'Basic', monthlyPrice: 100, currency: 'EUR' };
  await expect(belay.owner.patch(`/apps/${web.id}`, { billing })).rejects.toThrow('unpaid');
  await web.shows({ unfitFor: ['stop', 'scale'] });
});

test('one of its pods is restarted alone, and all are resized', async () => {
  const { web, run, podIds } = await givenRepairable(site, onBothNodes, {
    bounds: { maxMemory: '1Gi' },
  });
  const [{ metadata: evicted }, { metadata: kept }] = await web.pods();
  expect((await run('restart_app', { instance: evicted.name })).status).toBe('succeeded');
  const pods = await podIds();
  expect([pods.length, pods.includes(kept.uid), pods.includes(evicted.uid)]).toEqual([
    2,
    true,
    false,
  ]);

  expect((await run('resize_app', { memoryLimit: '1Gi' })).status).toBe('succeeded');
  const limits = (await web.pods()).map(({ spec }) => spec.containers[0].resources.limits);
  expect(limits).toEqual([{ memory: '1Gi' }, { memory: '1Gi' }]);
});

test('a node selector that no node fits is found, and restored', async () => {
  const { web, agent, call, outside } = await givenRepairable(site, onBothNodes);
  const nodeSelector = { disk: 'none' };
  const change = await outside(
    'patch',
    web.reference,
    ...patch({ spec: { template: { spec: { nodeSelector } } } }),
  );
  await web.shows({ state: 'running', health: 'down' });

  const { next } = await eventually(async () => {
    const diagnosis = await call('diagnose_app');
    expect(diagnosis).toMatchObject({
      findings: [{ cause: 'unschedulable', change: { id: change } }],
      next: { tool: 'restore_app' },
    });
    return diagnosis;
  });
  expect(await agent.ended(await agent.call(next.tool, next.arguments))).toMatchObject({
    status: 'succeeded',
  });
  expect(await web.pods()).toHaveLength(2);
});
