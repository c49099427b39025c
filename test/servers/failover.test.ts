import sql from 'sql-template-tag';
import { Queues } from '#queue';
import { connectToServer, type Database, migrateQueue } from '#store';
import { PostgresServer } from '../support/postgres.js';
import { query } from '../support/shapes.js';
import { eventually, times } from '../support/wait.js';
import { Name } from './support/name.js';
import { belayUp, expectToWork, own } from './support/owned.js';

async function given() {
  const old = own(await PostgresServer.create());
  const name = own(await Name.of(old.port));
  const url = name.in(old.url);
  const connect = async () => own(await connectToServer(url, { withQueue: true }));
  return { old, name, url, connect };
}

/** As a managed service may demote it: its connections stay open. */
async function makeReadOnly({ url }: PostgresServer) {
  await query(url, 'ALTER SYSTEM SET default_transaction_read_only = on');
  await query(url, 'SELECT pg_reload_conf()');
  await eventually(() =>
    expect(query(url, 'CREATE TABLE t (); DROP TABLE t')).rejects.toThrow('read-only'),
  );
}

/** Resolves when a task has come through the queue. One that is run in its place does not count. */
function useQueue(database: Database) {
  const done: string[] = [];
  const queue = new Queues({ postgres: database.pool }).open<{ key: string }>('tasks', {
    concurrency: 1,
    handle: async ({ key }) => void done.push(key),
    onError: () => {},
  });
  own(queue);
  return async (key: string) => {
    await eventually(() => queue.repeat([{ key, data: { key }, intervalSeconds: 3600 }]));
    await eventually(() => expect(done).toContain(key), 30);
  };
}

test('Belay is not ready on a standby, and works again once the name leads to the primary', async () => {
  const { old, name, url } = await given();
  const belay = await belayUp({ DATABASE_URL: url });
  const readiness = async () => (await fetch(`${belay.url}/readyz`)).status;
  const promoted = own(await old.standby());
  await old.stop('fast');
  await promoted.promote();
  await old.follow(promoted);
  // It still answers reads.
  await eventually(() => belay.owner.get('/projects'));
  expect(await readiness()).toBe(503);

  name.target = promoted.port;
  await eventually(async () => expect(await readiness()).toBe(200), 20);
  await eventually(() => expect(name.connectionsTo(old.port)).toBe(0), 20);
  await expectToWork(belay);
});

test('a connection that is refused a write is not used again, in a transaction or outside', async () => {
  const { old, name, connect } = await given();
  await query(old.url, 'CREATE TABLE notes (n int)');
  const standby = own(await old.standby());
  for (const inTransaction of [false, true]) {
    name.target = standby.port;
    const database = await connect();
    const insert = () => database.write(sql`INSERT INTO notes VALUES (1)`);
    const write = inTransaction ? () => database.transaction(insert) : insert;
    name.target = old.port;
    await expect(write()).rejects.toMatchObject({ code: '25006' });
    await write();
  }
});

test('connections that only read or listen follow the primary too', async () => {
  const { old, name, connect } = await given();
  const database = await connect();
  await migrateQueue(database);
  const expectTask = useQueue(database);
  const heard: unknown[] = [];
  database.wakeups.on('apps', (id) => heard.push(id));
  await expectTask('before');
  await times(5, () => database.run(sql`SELECT pg_sleep(0.05)`));

  const promoted = own(await old.standby());
  await promoted.promote();
  name.target = promoted.port;
  await makeReadOnly(old);

  await eventually(async () => {
    await database.run(sql`SELECT`);
    expect(name.connectionsTo(old.port)).toBe(0);
  }, 20);
  await expectTask('after');
  const sender = await connect();
  await eventually(() => {
    sender.announce('apps', 'after');
    expect(heard).toContain('after');
  });
});
