import { pairs, useBelay } from '../support/belay.js';
import { eventually } from '../support/wait.js';

const belay = useBelay();

describe('the safe switch', () => {
  test('an env change that crashes a healthy app is reverted, and people are told', async () => {
    const app = await belay.addApp({ env: { MODE: 'calm' } });
    const agent = await belay.connect();
    const change = { app: app.id, set: pairs({ CRASH: 'yes', MODE: 'wild' }) };

    const job = await agent.ended(await agent.call('set_env_vars', change));
    expect(job).toMatchObject({ status: 'reverted', cause: { kind: 'crash-loop', exitCode: 3 } });
    const { env } = await app.ask();
    expect([env.MODE, env.CRASH]).toEqual(['calm', undefined]);

    const seen = await agent.call('get_app', { app: app.id });
    expect(seen.app).toMatchObject({ health: 'healthy', envVersion: 3 });
    expect(seen.message).toMatch(/^The latest env job did NOT succeed: its status is reverted/);
    expect((await agent.call('get_deployment_logs', { id: job.id })).logs).toContain(
      'fatal: told to crash',
    );
    expect((await belay.owner.get(`/apps/${app.id}/env/changes`)).items[0]).toMatchObject({
      kind: 'reversal',
      set: ['MODE'],
      removed: ['CRASH'],
      actor: { type: 'system' },
    });
    await eventually(() =>
      expect(belay.mailbox.about(`${app.name}: the env change was reverted`)).toHaveLength(1),
    );

    const again = await agent.call('set_env_vars', change);
    expect(again).toMatchObject({ repeat: true, job: { id: job.id, status: 'reverted' } });
    expect(again.message).toMatch(/Nothing ran this time.*"reverted".*in \d+ seconds/);
  });

  test('after a revert, the previous run is the crash, not a retry that the revert cut short', async () => {
    const app = await belay.addApp();
    const agent = await belay.connect();
    const set = pairs({ STUMBLES: 'yes', SLOW_MS: '600000' });
    const change = await agent.call('set_env_vars', { app: app.id, set });
    await eventually(() => expect(app.starts()).toHaveLength(3));
    await belay.owner.post(`/deployments/${change.job.id}/cancel`);
    await agent.ended(change);

    expect((await agent.call('get_app_logs', { app: app.id, previous: true })).logs).toContain(
      'fatal: stumbled',
    );
  });

  test('a crashing app is repaired by two env changes in turn', async () => {
    const app = await belay.addApp({ env: { NEEDS: 'DB,KEY' } });
    const agent = await belay.connect();
    expect((await agent.call('get_app', { app: app.id })).app).toMatchObject({
      state: 'running',
      health: 'down',
    });
    expect(await agent.call('diagnose_app', { app: app.id })).toMatchObject({
      cause: 'crash-loop',
      evidence: { exitCode: 3, logs: expect.stringContaining('DB is not set') },
      changes: { jobs: [{ kind: 'deploy' }], env: [{ set: ['NEEDS'] }] },
      nextStep: expect.stringContaining('set_env_vars'),
    });

    const first = await agent.ended(
      await agent.call('set_env_vars', { app: app.id, set: pairs({ DB: 'a' }) }),
    );
    expect(first).toMatchObject({
      status: 'failed',
      summary: expect.stringContaining('the change is kept'),
    });
    expect((await agent.call('get_app_logs', { app: app.id })).logs).toContain('KEY is not set');

    const second = await agent.ended(
      await agent.call('set_env_vars', { app: app.id, set: pairs({ KEY: 'b' }) }),
    );
    expect(second.status).toBe('succeeded');
    expect((await app.ask()).env).toMatchObject({ DB: 'a', KEY: 'b' });
  });

  test('a start that brings bad env vars puts back all that changed while it was stopped', async () => {
    const app = await belay.addApp({ env: { MODE: 'calm' } });
    const agent = await belay.connect();
    await belay.act(app, 'stop');

    const stored = await agent.call('set_env_vars', { app: app.id, set: pairs({ CRASH: 'yes' }) });
    expect(stored.applies).toBe('next-start');
    expect(stored.job).toBeUndefined();
    await agent.call('set_env_vars', { app: app.id, remove: ['MODE'] });
    expect(app.alive()).toEqual([]);

    expect((await agent.ended(await agent.call('start_app', { app: app.id }))).status).toBe(
      'reverted',
    );
    expect((await app.ask()).env.MODE).toBe('calm');
  });

  test('an app that never turns healthy is reverted at its deadline', async () => {
    const app = await belay.addApp();
    await belay.owner.patch(`/apps/${app.id}`, { runtime: { ...app.runtime, deadlineSeconds: 5 } });
    const job = await belay.owner.ended(
      await belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ UNHEALTHY: '1' }) }),
    );
    expect(job).toMatchObject({
      status: 'reverted',
      cause: { kind: 'health-check', detail: 'GET /health answers 500.' },
    });
  });

  test('a new command that cannot be started is put back too', async () => {
    const app = await belay.addApp();
    await belay.owner.patch(`/apps/${app.id}`, {
      runtime: { ...app.runtime, command: ['no-such-program'] },
    });
    expect(await belay.act(app, 'restart')).toMatchObject({
      status: 'reverted',
      cause: { kind: 'cannot-start' },
    });
    expect((await belay.owner.get(`/apps/${app.id}`)).runtime.command).toEqual(app.runtime.command);
  });
});

describe('a person has the last word', () => {
  const slowChange = async () => {
    const app = await belay.addApp();
    const agent = await belay.connect();
    const slow = await agent.call('set_env_vars', {
      app: app.id,
      set: pairs({ SLOW_MS: '600000' }),
    });
    await eventually(() => expect(app.starts()).toHaveLength(2));
    return { app, agent, slow };
  };

  test('their stop cancels the job that makes an agent wait, and their hold keeps agents off', async () => {
    const { app, agent, slow } = await slowChange();
    const busy = await agent.call('stop_app', { app: app.id });
    expect(busy).toMatchObject({ reason: 'busy', retry: 'later', retryAfterSeconds: 10 });
    expect(busy.message).toMatch(
      new RegExp(`env job ${slow.job.id} is at the step "verifying".*Wait 10 seconds`),
    );

    expect((await belay.act(app, 'stop', { hold: true })).status).toBe('succeeded');
    expect((await agent.ended(slow)).status).toBe('cancelled');
    expect(app.alive()).toEqual([]);
    expect(await agent.call('start_app', { app: app.id })).toMatchObject({
      reason: 'held',
      retry: 'never',
    });
  });

  test('their cancel puts back what ran', async () => {
    const { app, agent, slow } = await slowChange();
    await belay.owner.post(`/deployments/${slow.job.id}/cancel`);
    expect((await agent.ended(slow)).status).toBe('cancelled');
    expect((await app.ask()).env.SLOW_MS).toBeUndefined();
    expect(
      (await belay.owner.request('POST', `/deployments/${slow.job.id}/cancel`)).body.reason,
    ).toBe('wrong-state');
  });

  test("an agent's late retry does not undo what they did", async () => {
    const app = await belay.addApp();
    const agent = await belay.connect();
    const stop = await agent.ended(await agent.call('stop_app', { app: app.id }));
    await belay.act(app, 'start');

    expect(await agent.call('stop_app', { app: app.id })).toMatchObject({
      repeat: true,
      state: 'running',
      job: { id: stop.id },
      changesLeft: 9,
    });
    expect(app.alive()).toHaveLength(1);
  });

  test("an agent's late retry does not bring back an env change that they undid", async () => {
    const { id: app } = await belay.addApp({ deploy: false });
    const agent = await belay.connect();
    const send = () => agent.call('set_env_vars', { app, set: pairs({ MODE: 'fast' }) });
    await belay.owner.post(`/apps/${app}/env/changes/${(await send()).envVersion}/undo`);

    expect(await send()).toMatchObject({
      repeat: true,
      message: expect.stringContaining('A person has undone'),
    });
    expect((await agent.call('list_env_vars', { app })).items).toEqual([]);
  });

  test('they undo an env change, unless a later one touched its names', async () => {
    const app = await belay.addApp({ env: { A: 'a1', B: 'b1' } });
    const { owner } = belay;
    await owner.ended(
      await owner.patch(`/apps/${app.id}/env`, { set: pairs({ A: 'a2', C: 'c2' }), remove: ['B'] }),
    );

    const conflict = await owner.request('POST', `/apps/${app.id}/env/changes/1/undo`);
    expect(conflict).toMatchObject({
      status: 409,
      body: { reason: 'undo-conflict', names: ['A', 'B'] },
    });
    const undo = await owner.post(`/apps/${app.id}/env/changes/2/undo`);
    expect(undo).toMatchObject({ set: ['A', 'B'], removed: ['C'], envVersion: 3 });
    await owner.ended(undo);
    const { env } = await app.ask();
    expect([env.A, env.B, env.C]).toEqual(['a1', 'b1', undefined]);
  });
});
