import sql from 'sql-template-tag';
import { useDatabase } from '../../../../test/support/database.js';
import { AS_SERVICES, SERVER, startServers } from '../../../../test/support/shapes.js';
import { eventually } from '../../../../test/support/wait.js';
import type { Database } from './database.js';
import { connectToServer } from './server.js';

const held = useDatabase();

function listenTo({ wakeups }: Database, table: string) {
  const heard: string[] = [];
  wakeups.on(table, (id = 'any') => heard.push(id));
  return heard;
}

test('a change is announced once it has committed, and only to those who listen to its table', async () => {
  const { database } = held;
  const [apps, plans] = [listenTo(database, 'apps'), listenTo(database, 'plans')];
  await database.transaction(async () => {
    database.announce('apps', 'committed');
    expect(apps).toEqual([]);
  });
  const failing = database.transaction(async () => {
    database.announce('apps', 'rolled back');
    throw new Error('No');
  });
  await expect(failing).rejects.toThrow('No');
  expect([apps, plans]).toEqual([['committed'], []]);
});

(AS_SERVICES ? test : test.skip)(
  'another process hears of it, and after a lost connection is told that it may have missed some',
  async () => {
    const { env, close } = await startServers(SERVER!);
    const connect = () => connectToServer(env.DATABASE_URL, { withQueue: false });
    const [sender, listener] = [await connect(), await connect()];
    const heard = listenTo(listener, 'apps');
    async function expectRelayed(id: string) {
      await eventually(() => {
        sender.announce('apps', id);
        expect(heard).toContain(id);
      });
    }
    try {
      await expectRelayed('first');
      heard.length = 0;
      await sender.run(sql`
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()`);
      await eventually(() => expect(heard).toContain('any'));
      await expectRelayed('second');
    } finally {
      await Promise.all([sender.close(), listener.close()]);
      await close();
    }
  },
);
