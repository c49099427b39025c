import { once } from 'node:events';
import { connect } from 'node:net';
import { Redis } from 'ioredis';
import { AppFolder } from '../../apps/operations/src/runtimes/process/keeper/folder.js';
import { toolCall } from '../support/agent.js';
import { addAlertSource, firing, incidentsOf, webhookOf } from '../support/alerts.js';
import { OWNER, pairs, useBelay } from '../support/belay.js';
import { AS_SERVICES, query } from '../support/shapes.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();

/** An env job whose new process has started, and is slow to turn healthy. */
async function midJob() {
  const app = await belay.addApp();
  const agent = await belay.connect();
  const answer = await agent.call('set_env_vars', { app: app.id, set: pairs({ SLOW_MS: '2000' }) });
  await eventually(() => expect(app.starts()).toHaveLength(2));
  return { app, agent, answer };
}

const eventsOf = (jobId: string) =>
  belay.withDatabase(async (sql) => {
    const rows = await sql(
      `SELECT type FROM events WHERE data ->> 'jobId' = $1 AND type LIKE 'job.%' ORDER BY version`,
      [jobId],
    );
    return rows.map(({ type }) => type);
  });

const ONCE = ['job.accepted', 'job.began', 'job.stepped', 'job.ended'];

test('after kill -9 in the middle of a job, it ends once, with one copy of the app', async () => {
  const { app, agent, answer } = await midJob();
  await belay.stop('SIGKILL');
  await belay.start();

  expect((await agent.ended(answer)).status).toBe('succeeded');
  expect(app.starts()).toHaveLength(2);
  expect(app.alive()).toEqual([(await app.ask()).pid]);

  // The survivor is Belay's again: its output is read, and a stop stops it.
  await app.print('still here\n');
  await eventually(async () =>
    expect((await agent.call('get_app_logs', { app: app.id })).logs).toContain('still here'),
  );
  await belay.act(app, 'stop');
  expect(app.alive()).toEqual([]);
  expect(await eventsOf(answer.job.id)).toEqual(ONCE);
}, 240_000);

test('an app whose keeper is killed is replaced, never doubled', async () => {
  const app = await belay.addApp();
  process.kill(AppFolder.of(belay.folder, app.id).liveKeeper()!.pid, 'SIGKILL');
  await eventually(async () => expect((await app.ask()).pid).toBe(app.starts()[1]));
  expect(app.alive()).toHaveLength(1);
});

test('a connection that is busy when a shutdown begins gets its answer, and does not hold it up', async () => {
  const socket = connect(Number(new URL(belay.url).port), '127.0.0.1');
  const headers = 'host: belay\r\ncontent-type: application/json\r\ncontent-length: 2';
  socket.write(`POST /api/v1/session HTTP/1.1\r\n${headers}\r\nexpect: 100-continue\r\n\r\n`);
  await once(socket, 'data');

  const stopped = belay.stop('SIGTERM', 'gateway');
  await eventually(() => expect(fetch(`${belay.url}/healthz`)).rejects.toBeDefined());
  socket.write('{}');
  const [answer] = await once(socket, 'data');
  const codes = await stopped;
  socket.destroy();
  await belay.start();
  expect(String(answer)).toMatch(/^HTTP\/1.1 400/);
  expect(codes).toEqual(belay.urls.map(() => 0));
}, 240_000);

if (!AS_SERVICES) {
  test('a clean shutdown stops the apps, and the next start resumes those that ran', async () => {
    const [running, stopped] = await times(2, () => belay.addApp());
    await belay.act(stopped!, 'stop');
    expect(await belay.stop()).toEqual([0]);
    expect(running!.alive()).toEqual([]);

    await belay.start();
    await eventually(async () =>
      expect((await belay.owner.get(`/apps/${running!.id}`)).health).toBe('healthy'),
    );
    await eventually(() => running!.ask());
    expect(stopped!.alive()).toEqual([]);
  });
} else {
  test('a worker that is paused past its lease records nothing when it wakes', async () => {
    const { app, answer } = await midJob();
    const worker = belay
      .running('operations')
      .find(({ child }) => child.output.includes(answer.job.id))!;
    worker.child.process.kill('SIGSTOP');
    try {
      await eventually(async () => expect(await eventsOf(answer.job.id)).toEqual(ONCE));
    } finally {
      worker.child.process.kill('SIGCONT');
    }
    await belay.act(app, 'restart');
    expect(await eventsOf(answer.job.id)).toEqual(ONCE);
    expect(app.starts()).toHaveLength(3);
  });

  test('replicas shut down cleanly, and leave the apps running', async () => {
    const app = await belay.addApp();
    expect(await belay.stop()).toEqual([0, 0, 0, 0, 0, 0]);
    expect(app.alive()).toHaveLength(1);
    await belay.start();
  }, 240_000);

  test('jobs that were queued in a Redis that is emptied still run', async () => {
    const app = await belay.addApp();
    const redis = new Redis(belay.shape.redis!.url);
    // A paused queue holds its tasks, so they are surely there to be lost.
    await redis.hset('{belay}:jobs:meta', 'paused', 1);
    const answer = await belay.owner.post(`/apps/${app.id}/actions`, { action: 'restart' });
    await eventually(async () => expect(await redis.keys('{belay}:jobs:[0-9]*')).not.toEqual([]));
    await redis.flushall().finally(() => redis.disconnect());

    expect((await belay.owner.ended(answer)).status).toBe('succeeded');
    expect(app.starts()).toHaveLength(2);
  });

  test('with Redis stopped, jobs run, budgets hold and mail goes out', async () => {
    const app = await belay.addApp();
    const agent = await belay.connect({
      agent: 'Without Redis',
      limits: { changesPerHour: 1, readBurst: 3, readsPerMinute: 1 },
    });
    await belay.shape.redis!.stop();

    expect((await belay.owner.ended(await agent.call('restart_app', { app: app.id }))).status).toBe(
      'succeeded',
    );
    const reads = await times(10, () => agent.post(toolCall('whoami')));
    expect(reads.filter(({ status }) => status === 200)).toHaveLength(3 * belay.urls.length);
    expect((await agent.call('stop_app', { app: app.id })).reason).toBe('change-limit');
    await eventually(() => expect(belay.mailbox.about('is frozen')).toHaveLength(1));
    await belay.shape.redis!.start();
  });

  test('without operations an alert is answered 503, and is taken when it is sent again', async () => {
    const [app, source] = [await belay.addApp({ deploy: false }), await addAlertSource(belay)];
    const send = () => source.sender.request('POST', '/alerts', body);
    const body = webhookOf([firing({ belay_app: app.id })]);
    await belay.stop('SIGKILL', 'operations');
    expect(await send()).toMatchObject({ status: 503, body: { retry: 'later' } });

    await belay.start();
    await eventually(async () => expect((await send()).status).toBe(200));
    expect(await incidentsOf(belay, app)).toHaveLength(1);
  }, 240_000);

  test('without PostgreSQL there is no row and so no answer, until it is back', async () => {
    const [agent, source] = [await belay.connect(), await addAlertSource(belay)];
    const alert = firing({ belay_app: (await belay.addApp({ deploy: false })).id });
    const name = new URL(belay.env.DATABASE_URL!).pathname.slice(1);
    const admin = (text: string) => query(process.env.TEST_DATABASE_URL!, text);
    await admin(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await admin(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${name}'`);

    expect((await agent.post(toolCall('whoami'))).status).toBe(503);
    expect((await belay.owner.request('GET', '/apps')).status).toBe(503);
    expect((await source.sender.request('POST', '/alerts', webhookOf([alert]))).status).toBe(503);
    const probes = await Promise.all(
      ['healthz', 'readyz'].map((path) => fetch(`${belay.url}/${path}`)),
    );
    expect(probes.map(({ status }) => status)).toEqual([200, 503]);

    await admin(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
    expect((await belay.act(await belay.addApp(), 'restart')).status).toBe('succeeded');
    expect(await source.send(alert)).toMatchObject({ opened: 1 });
    expect(belay.running()).toHaveLength(6);
  });
}

// Last, because it ends the owner's session.
test('the first owner can get back in while Belay runs', async () => {
  const { stdout } = await belay.cli(['admin', 'reset-password']);
  await belay.anonymous.signIn(OWNER.email, /Password: (\S+)/.exec(stdout)![1]!);
  expect((await belay.owner.request('GET', '/session')).status).toBe(401);
  expect((await belay.cli(['admin', 'reset-password', 'nobody@example.com'])).code).toBe(1);
});
