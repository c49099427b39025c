import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { Redis } from 'ioredis';
import { connectRedis, Queues } from '#queue';
import { selfSigned } from '../support/certificate.js';
import { freePort } from '../support/ports.js';
import { RedisServer } from '../support/shapes.js';
import { eventually } from '../support/wait.js';
import { Name } from './support/name.js';
import { belayUp, expectToWork, own } from './support/owned.js';

const folder = mkdtempSync(join(tmpdir(), 'belay-redis-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function startRedis(...options: string[]) {
  const always = ['--dir', mkdtempSync(join(folder, 'data-')), '--repl-diskless-sync-delay', '0'];
  const server = new RedisServer(await freePort(), [...always, ...options]);
  await server.start();
  own({ close: () => server.stop() });
  const admin = new Redis(server.url);
  own({ close: () => admin.disconnect() });
  return { port: server.port, url: server.url, admin };
}

async function startNode() {
  const bus = await freePort();
  return { bus, ...(await startRedis('--cluster-enabled', 'yes', '--cluster-port', String(bus))) };
}

/** In cluster mode, with all the slots. */
async function startShard() {
  const node = await startNode();
  await node.admin.cluster('ADDSLOTSRANGE', 0, 16_383);
  await eventually(async () => expect(await node.admin.cluster('INFO')).toContain('state:ok'));
  return node;
}

test("in cluster mode, jobs go through the queue, and the budgets are Redis's", async () => {
  const { url, admin } = await startShard();
  const belay = await belayUp({ REDIS_URL: url });
  await expectToWork(belay);
  expect(await admin.info('errorstats')).not.toContain('CROSSSLOT');
  expect((await admin.xrange('{belay}:jobs:events', '-', '+')).flat(2)).toContain('completed');
  expect(await admin.keys('belay:budget:*')).toHaveLength(1);
  expect(await admin.keys('belay:member-changes:*')).toHaveLength(1);
});

const FAILOVERS = {
  async READONLY() {
    const [old, promoted] = [await startRedis(), await startRedis()];
    return { old, promoted, failOver: () => old.admin.replicaof('127.0.0.1', promoted.port) };
  },
  async MOVED() {
    const [old, promoted] = [await startShard(), await startNode()];
    await promoted.admin.call('CLUSTER', 'MEET', '127.0.0.1', old.port, old.bus);
    await eventually(async () =>
      promoted.admin.cluster('REPLICATE', await old.admin.cluster('MYID')),
    );
    await eventually(async () => {
      expect(await promoted.admin.info('replication')).toContain('master_link_status:up');
    });
    return { old, promoted, failOver: () => promoted.admin.cluster('FAILOVER', 'TAKEOVER') };
  },
};

test.each(['READONLY', 'MOVED'] as const)(
  'a demoted primary that answers %s is reported once, and left for the new one',
  async (answer) => {
    const { old, promoted, failOver } = await FAILOVERS[answer]();
    const name = own(await Name.of(old.port));
    const [url, reports, done] = [name.in(old.url), [] as string[], [] as string[]];
    const redis = await connectRedis(url, ({ message }) => reports.push(message));
    own({ close: () => redis.disconnect() });
    const queue = own(
      new Queues({ redis, url }).open<{ key: string }>('tasks', {
        concurrency: 1,
        handle: async ({ key }) => void done.push(key),
        onError: () => {},
      }),
    );
    // Unlike a wake-up, a repeated task never runs but through the queue.
    const expectTask = (key: string) =>
      eventually(async () => {
        await queue.repeat([{ key, data: { key }, intervalSeconds: 1 }]);
        expect(done).toContain(key);
      }, 30);
    await expectTask('before');

    await failOver();
    for (const _ of [1, 2]) await eventually(() => expect(redis.incr('n')).rejects.toThrow(answer));
    name.target = promoted.port;
    await expectTask('after');
    expect(reports).toEqual([expect.stringContaining(answer)]);
  },
);

test.each([
  ['localhost', 'localhost'],
  ['127.0.0.1', false],
])('every connection to rediss://%s sends the server name %s', async (host, servername) => {
  const { port, admin } = await startRedis();
  const pem = selfSigned('redis');
  writeFileSync(join(folder, 'ca.pem'), pem);
  const names = new Set<unknown>();
  const proxy = createServer({ key: pem, cert: pem }, (socket) => {
    names.add(socket.servername);
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});
  });
  await once(own(proxy).listen(0, '127.0.0.1'), 'listening');

  await belayUp({
    REDIS_URL: `rediss://${host}:${(proxy.address() as AddressInfo).port}`,
    NODE_EXTRA_CA_CERTS: join(folder, 'ca.pem'),
  });
  // The workers' own connections, on which they wait for a task.
  await eventually(async () => expect(await admin.info('clients')).toContain('blocked_clients:3'));
  expect([...names]).toEqual([servername]);
});
