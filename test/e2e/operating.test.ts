import { pairs, useBelay } from '../support/belay.js';
import { eventually } from '../support/wait.js';

const belay = useBelay({ LEAKY_SETTING: 'of Belay itself' });

describe('an agent operates a real app', () => {
  test('restart, stop and start answer at once with a job, and really happen', async () => {
    const app = await belay.addApp();
    const agent = await belay.connect({ name: 'laptop' });
    const { pid: first } = await app.ask();

    const restart = await agent.call('restart_app', { app: app.name, note: 'it looked slow' });
    expect(restart).toMatchObject({
      job: { kind: 'restart', status: 'queued' },
      repeat: false,
      checkAfterSeconds: 10,
      changesLeft: 9,
    });
    expect(restart.message).not.toContain(app.name);
    const job = await agent.ended(restart);
    expect(job.status).toBe('succeeded');
    expect(job.steps.map(({ name }: { name: string }) => name)).toEqual([
      'queued',
      'applying',
      'verifying',
    ]);
    expect((await app.ask()).pid).not.toBe(first);
    expect(app.alive()).toHaveLength(1);

    const stop = await agent.call('stop_app', { app: app.id });
    expect(stop.checkAfterSeconds).toBe(5);
    expect(await agent.ended(stop)).toMatchObject({ kind: 'stop', status: 'succeeded' });
    expect(app.alive()).toEqual([]);
    expect((await agent.call('get_app', { app: app.id })).app).toMatchObject({
      state: 'stopped',
      health: 'down',
    });

    await agent.ended(await agent.call('start_app', { app: `shop/production/${app.name}` }));
    expect(app.alive()).toEqual([(await app.ask()).pid]);
    expect((await agent.call('get_app', { app: app.id })).app).toMatchObject({
      state: 'running',
      health: 'healthy',
      job: { kind: 'start' },
    });

    const actor = {
      type: 'agent',
      agent: 'Claude Code',
      connection: { id: agent.id, name: 'laptop' },
      revoked: false,
    };
    expect((await belay.owner.get(`/apps/${app.id}/deployments`)).items).toMatchObject([
      { kind: 'start', actor },
      { kind: 'stop', actor },
      { kind: 'restart', actor, note: 'it looked slow' },
      { kind: 'deploy', actor: { type: 'member' } },
    ]);
    const page = await agent.call('list_deployments', { app: app.id, limit: 3 });
    expect(JSON.stringify(page)).not.toContain('it looked slow');
    expect(
      (await agent.call('list_deployments', { app: app.id, cursor: page.next })).items,
    ).toMatchObject([{ kind: 'deploy' }]);
  });

  test('a value arrives byte for byte, beside nothing else of Belay', async () => {
    const app = await belay.addApp({ env: { OLD: 'x', KEPT: 'kept' } });
    const agent = await belay.connect({ name: 'ci' });
    const values = {
      TRICKY: ` "it's" $HOME \${X} $(id) \`id\` \\n\r\nПривет 世界 🧗\t\n`,
      EMPTY: '',
      BIG: 'é'.repeat(32_768),
    };

    const answer = await agent.call('set_env_vars', {
      app: app.id,
      set: pairs(values),
      remove: ['OLD', 'NEVER'],
    });
    expect(answer).toMatchObject({
      set: ['BIG', 'EMPTY', 'TRICKY'],
      removed: ['OLD'],
      notSet: ['NEVER'],
      envVersion: 2,
      applies: 'now',
    });
    await agent.ended(answer);

    const { env } = await app.ask();
    expect(env).toMatchObject({ ...values, KEPT: 'kept', PORT: String(app.port) });
    expect(
      Object.keys(env)
        .filter((name) => !name.startsWith('__CF'))
        .sort()
        .join(' '),
    ).toBe('BIG EMPTY HOME KEPT LANG PATH PORT PYTHONUNBUFFERED TMPDIR TRICKY');
    expect((await belay.owner.get(`/apps/${app.id}/env/changes`)).items[0]).toMatchObject({
      envVersion: 2,
      removed: ['OLD'],
      actor: { agent: 'Claude Code', connection: { name: 'ci' } },
    });
    expect((await agent.call('list_env_vars', { app: app.id })).items).toMatchObject(
      ['BIG', 'EMPTY', 'KEPT', 'TRICKY'].map((name) => ({ name, source: 'app' })),
    );
  });

  test('an app that crashes by itself is started again', async () => {
    const app = await belay.addApp();
    const { pid } = await app.ask();
    process.kill(pid, 'SIGABRT');
    await eventually(async () => expect((await app.ask()).pid).not.toBe(pid));
  });

  test('an app that ignores SIGTERM is killed, and holds up no other', async () => {
    const [deaf, other] = await Promise.all([belay.addApp({ env: { DEAF: '1' } }), belay.addApp()]);
    const stop = await belay.owner.post(`/apps/${deaf.id}/actions`, { action: 'stop' });
    const restarted = await belay.act(other, 'restart');
    const stopped = await belay.owner.ended(stop);

    expect(stopped.status).toBe('succeeded');
    expect(deaf.alive()).toEqual([]);
    expect(restarted.endedAt < stopped.endedAt).toBe(true);
  });

  test('deleting an app stops it and frees its name', async () => {
    const app = await belay.addApp({ name: 'doomed' });
    expect(await belay.owner.ended(await belay.owner.delete(`/apps/${app.id}`))).toMatchObject({
      status: 'succeeded',
    });
    expect(app.alive()).toEqual([]);
    expect((await belay.owner.request('GET', `/apps/${app.id}`)).status).toBe(404);
    expect((await belay.addApp({ name: 'doomed', deploy: false })).id).not.toBe(app.id);
  });
});

test('only the first organization has the process runtime', async () => {
  const stranger = await belay.addOrganization('other@example.com');
  const project = await stranger.post('/projects', { name: 'processes' });
  const { id: environmentId } = await stranger.post(`/projects/${project.id}/environments`, {
    name: 'production',
  });
  const reply = await stranger.request('POST', '/apps', {
    environmentId,
    name: 'shell',
    runtime: { kind: 'process', command: ['id'] },
  });
  expect(reply.body.reason).toBe('runtime-unavailable');
});
