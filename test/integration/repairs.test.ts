import { NO_BUDGETS, pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { freePort } from '../support/ports.js';
import { eventually } from '../support/wait.js';

// What needs a workload is in test/k8s.

const belay = useBelay();

describe('a process app', () => {
  test.each([
    ['restore_app', { before: 'chg_1' }, 'nothing to restore'],
    ['scale_app', { replicas: 2 }, 'cannot be scaled'],
    ['resize_app', { memoryLimit: '1Gi' }, 'no CPU or memory'],
  ])('refuses %s, and says why', async (tool, args, words) => {
    const [app, agent] = await Promise.all([belay.addApp(), belay.connect({ role: 'responder' })]);
    expect(await agent.call(tool, { app: app.id, ...args })).toMatchObject({
      reason: 'wrong-state',
      message: expect.stringContaining(words),
    });
  });

  test('in a protected environment is offered only a plan that would be accepted', async () => {
    const { id: environmentId } = await belay.addEnvironment('guarded', { protected: true });
    const app = await belay.addApp({ environmentId });
    const agent = await belay.connect({ role: 'responder' });
    const scale = await agent.call('scale_app', { app: app.id, replicas: 2 });
    expect([scale.reason, scale.next]).toEqual(['approval-required', undefined]);

    const [{ name: instance }] = (await agent.call('describe_app', { app: app.id })).instances;
    const { next } = await agent.call('restart_app', { app: app.id, instance });
    expect((await agent.call(next.tool, next.arguments)).plan.status).toBe('open');
  });

  test('restarts its one instance by name', async () => {
    const [app, agent] = await Promise.all([belay.addApp(), belay.connect({ role: 'operator' })]);
    const [{ name: instance }] = (await agent.call('describe_app', { app: app.id })).instances;
    expect((await agent.call('restart_app', { app: app.id, instance: 'other' })).message).toContain(
      `which has ${instance}`,
    );

    const job = await agent.ended(await agent.call('restart_app', { app: app.id, instance }));
    expect([job.status, app.starts().length]).toEqual(['succeeded', 2]);
    expect((await agent.call('restart_app', { app: app.id, instance })).repeat).toBe(true);
  });
});

test('the cancel of a restart that has begun keeps its note, and is a repeat when it is resent', async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  const { runtime } = await belay.owner.get(`/apps/${app.id}`);
  await belay.owner.patch(`/apps/${app.id}`, { runtime: { ...runtime, settleSeconds: 600 } });
  const { id } = (await agent.call('restart_app', { app: app.id })).job;
  await eventually(() => expect(app.starts()).toHaveLength(2));

  await agent.call('cancel_deployment', { id, note: 'Wrong app' });
  expect(await agent.call('cancel_deployment', { id })).toMatchObject({ repeat: true });
  expect(await belay.owner.get(`/deployments/${id}`)).toMatchObject({
    summary: expect.stringContaining('no longer watched'),
    note: 'Cancelled: Wrong app',
  });
});

test('a dry run gives the refusal too, spends no write and no change, is no repeat, and is on record', async () => {
  const limits = { ...NO_BUDGETS, writesPerMinute: 1, writeBurst: 1, changesPerHour: 1 };
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect({ limits })]);
  const dryRun = () => agent.call('restart_app', { app: app.id, dryRun: true });
  for (const answer of [await dryRun(), await dryRun()])
    expect(answer).toMatchObject({ dryRun: true, replacesPods: true });
  expect(app.starts()).toHaveLength(1);

  const answer = await agent.call('restart_app', { app: app.id });
  expect(answer).toMatchObject({ repeat: false, changesLeft: 0 });
  await agent.ended(answer);
  expect((await dryRun()).dryRun).toBe(true);
  await belay.act(app, 'stop');
  expect((await dryRun()).reason).toBe('stopped');
  const { items } = await belay.owner.get(`/audit?connection=${agent.id}&tool=restart_app`);
  expect(items.filter(({ detail }: Json) => detail?.includes('dry run'))).toHaveLength(4);
});

test.each([
  [{ action: 'restore' }, 'before: The action restore needs it'],
  [{ action: 'scale', replicas: 1.5 }, 'replicas:'],
  [{ action: 'scale', replicas: 2, memoryLimit: '1Gi' }, 'Only a resize'],
  [{ action: 'resize', memoryLimit: '1GB' }, 'such as 500m or 512Mi'],
  [{ action: 'deploy', dryRun: true }, 'has a dry run'],
])('the action %j is refused by name, as a request and as a step', async (body, words) => {
  const [app, agent] = await Promise.all([
    belay.addApp({ deploy: false }),
    belay.connect({ role: 'reader' }),
  ]);
  const { status, body: problem } = await belay.owner.request(
    'POST',
    `/apps/${app.id}/actions`,
    body,
  );
  expect([status, problem.detail]).toEqual([400, expect.stringContaining(words)]);
  const steps = [{ app: app.id, ...body }];
  expect(
    (await agent.call('request_plan', { environment: belay.environment.id, steps })).reason,
  ).toBe('invalid-arguments');
});

describe('with watchSeconds', () => {
  /** The sample app answers with its env vars, so a variable decides whether the keyword is there. */
  async function given(env: Record<string, string>, watchSeconds = 1) {
    const [app, agent] = await Promise.all([
      belay.addApp({ env, runtime: { watchSeconds } }),
      belay.connect(),
    ]);
    const addCheck = (check: object) =>
      belay.owner.post(`/apps/${app.id}/checks`, {
        intervalSeconds: 1,
        failuresToOpen: 2,
        ...check,
      });
    await addCheck({
      kind: 'uptime',
      name: 'Shop',
      url: `http://127.0.0.1:${app.port}/`,
      keyword: 'shop-is-open',
    });
    const set = (values: Record<string, string>) =>
      agent.call('set_env_vars', { app: app.id, set: pairs(values) });
    return { app, agent, addCheck, set };
  }

  test('a job is reverted by a check that passed before it, though the app is healthy', async () => {
    const { app, agent, set } = await given({ SIGN: 'shop-is-open' });
    const job = await agent.ended(await set({ SIGN: 'closed' }));
    expect(job).toMatchObject({
      status: 'reverted',
      cause: { kind: 'failing-check', detail: expect.stringContaining('"Shop"') },
    });
    expect(job.steps.map(({ name }: Json) => name)).toEqual([
      'queued',
      'applying',
      'verifying',
      'watching',
      'reverting',
    ]);
    expect((await app.ask()).env.SIGN).toBe('shop-is-open');
  });

  test('a check that failed before, or cannot tell, is said and reverts nothing', async () => {
    const { agent, addCheck, set } = await given({ SIGN: 'closed' });
    await addCheck({
      kind: 'threshold',
      name: 'Errors',
      url: `http://127.0.0.1:${await freePort()}`,
      query: 'up',
      threshold: 1,
    });
    const { status, summary } = await agent.ended(await set({ OTHER: '1' }));
    expect(status).toBe('succeeded');
    expect(summary).toContain('"Errors" could not tell');
    expect(summary).toContain('"Shop" fails, and did not pass before');
  });

  test('a crash during the watch reverts the job too', async () => {
    const { app, agent, set } = await given({ SIGN: 'shop-is-open' }, 600);
    const answer = await set({ OTHER: '1' });
    await eventually(async () =>
      expect((await belay.owner.get(`/deployments/${answer.job.id}`)).steps.at(-1).name).toBe(
        'watching',
      ),
    );
    await app.break();
    expect((await agent.ended(answer)).status).toBe('reverted');
  });

  test('of 0, as by default, no check is asked', async () => {
    const { agent, set } = await given({ SIGN: 'shop-is-open' }, 0);
    expect((await agent.ended(await set({ SIGN: 'closed' }))).status).toBe('succeeded');
  });
});
