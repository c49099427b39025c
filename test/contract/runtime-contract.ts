import { type Harness, pairs } from '../support/harness.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';

/** An app that understands NEEDS, CRASH, SLOW_MS and UNHEALTHY, and prints its env vars. */
export interface Subject {
  id: string;
  /** Its `pid` and its `env`, asked of the process itself. Rejects if nothing serves. */
  ask(): Promise<Json>;
  configure(runtime: object): Promise<unknown>;
}

/**
 * What every runtime must do, as an agent and a person see it.
 *
 * @param addApp resolves when the app runs with those env vars, and shows that health
 */
export function runtimeContract(
  belay: Harness,
  addApp: (env: Record<string, string>, health: 'healthy' | 'down') => Promise<Subject>,
) {
  async function given(env: Record<string, string> = {}, health: 'healthy' | 'down' = 'healthy') {
    const [app, agent] = await Promise.all([addApp(env, health), belay.connect()]);
    const call = (tool: string, args = {}) => agent.call(tool, { app: app.id, ...args });
    const run = async (tool: string, args = {}) => agent.ended(await call(tool, args));
    return { app, agent, call, run };
  }

  test('a restart replaces the process', async () => {
    const { app, call, run } = await given();
    const { pid } = await app.ask();

    const job = await run('restart_app');
    expect(job.status).toBe('succeeded');
    expect(job.steps.map(({ name }: Json) => name)).toEqual(['queued', 'applying', 'verifying']);
    expect((await app.ask()).pid).not.toBe(pid);
    expect(await call('restart_app')).toMatchObject({ repeat: true, job: { id: job.id } });
  });

  test('after a stop nothing runs, and a start brings the changes made meanwhile', async () => {
    const { app, call, run } = await given();
    expect((await run('stop_app')).status).toBe('succeeded');
    await expect(app.ask()).rejects.toBeDefined();
    expect((await call('get_app')).app).toMatchObject({ state: 'stopped', health: 'down' });

    const stored = await call('set_env_vars', { set: pairs({ MODE: 'later' }) });
    expect(stored.applies).toBe('next-start');
    expect((await run('start_app')).status).toBe('succeeded');
    expect((await app.ask()).env.MODE).toBe('later');
  });

  test('values arrive byte for byte, touch only their names, and are masked in logs', async () => {
    const { app, agent, call, run } = await given({ OLD: 'x', KEPT: 'kept-secret-value' });
    const values = { TRICKY: ` "it's" $$HOME $(KEPT) \\n\r\nПривет 🧗\t\n`, EMPTY: '' };

    const job = await run('set_env_vars', { set: pairs(values), remove: ['OLD'] });
    expect(job.status).toBe('succeeded');
    const { env } = await app.ask();
    expect(env).toMatchObject({ ...values, KEPT: 'kept-secret-value' });
    expect(env).not.toHaveProperty('OLD');
    expect((await call('get_app_logs')).logs).toContain('"KEPT":"••••••"');
    expect(agent.heard.join()).not.toMatch(/kept-secret-value|Привет/);
  });

  test('a change that crashes a healthy app is reverted, and its logs are kept', async () => {
    const { app, agent, call, run } = await given({ MODE: 'calm' });
    const job = await run('set_env_vars', { set: pairs({ CRASH: 'yes', MODE: 'wild' }) });

    expect(job).toMatchObject({ status: 'reverted', cause: { kind: 'crash-loop', exitCode: 3 } });
    const { env } = await app.ask();
    expect([env.MODE, env.CRASH]).toEqual(['calm', undefined]);
    expect((await agent.call('get_deployment_logs', { id: job.id })).logs).toContain(
      'told to crash',
    );
    expect((await call('get_app')).app).toMatchObject({ health: 'healthy', job: { id: job.id } });
  });

  test('a change that never turns healthy is reverted at the deadline', async () => {
    const { app, run } = await given();
    await app.configure({ deadlineSeconds: 5 });
    expect(await run('set_env_vars', { set: pairs({ UNHEALTHY: '1' }) })).toMatchObject({
      status: 'reverted',
      cause: { kind: 'health-check' },
    });
  });

  test('a start that brings a bad change comes up without it', async () => {
    const { app, call, run } = await given({ MODE: 'calm' });
    await run('stop_app');
    await call('set_env_vars', { set: pairs({ CRASH: 'yes' }), remove: ['MODE'] });
    expect((await run('start_app')).status).toBe('reverted');
    expect((await app.ask()).env.MODE).toBe('calm');
  });

  test('an agent finds why an app crash-loops, and repairs it in two steps', async () => {
    const { app, call, run } = await given({ NEEDS: 'DB,KEY' }, 'down');
    expect(await call('diagnose_app')).toMatchObject({
      state: 'running',
      health: 'down',
      cause: 'crash-loop',
      evidence: { exitCode: 3, logs: expect.stringContaining('DB is not set') },
      nextStep: expect.stringContaining('set_env_vars'),
    });

    expect(await run('set_env_vars', { set: pairs({ DB: 'a' }) })).toMatchObject({
      status: 'failed',
      summary: expect.stringContaining('the change is kept'),
    });
    expect((await call('get_app_logs')).logs).toContain('KEY is not set');
    expect((await run('set_env_vars', { set: pairs({ KEY: 'b' }) })).status).toBe('succeeded');
    expect((await app.ask()).env).toMatchObject({ DB: 'a', KEY: 'b' });
    expect((await call('diagnose_app')).cause).toBe('none');
  });

  async function givenSlowChange() {
    const all = await given();
    const slow = await all.call('set_env_vars', { set: pairs({ SLOW_MS: '600000' }) });
    await eventually(async () => {
      const { logs } = await all.agent.call('get_deployment_logs', { id: slow.job.id });
      expect(logs).toContain('SLOW_MS');
    });
    return { ...all, slow };
  }

  test("a person's cancel puts back what ran", async () => {
    const { app, agent, slow } = await givenSlowChange();
    await belay.owner.post(`/deployments/${slow.job.id}/cancel`);
    expect((await agent.ended(slow)).status).toBe('cancelled');
    expect((await app.ask()).env).not.toHaveProperty('SLOW_MS');
  });

  test("a person's stop gets through an open job", async () => {
    const { app, agent, call, slow } = await givenSlowChange();
    expect((await call('stop_app')).reason).toBe('busy');
    expect((await belay.act(app, 'stop')).status).toBe('succeeded');
    expect((await agent.ended(slow)).status).toBe('cancelled');
    await expect(app.ask()).rejects.toBeDefined();
  });
}
