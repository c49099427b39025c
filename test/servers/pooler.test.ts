import { join } from 'node:path';
import sql from 'sql-template-tag';
import { connectToServer } from '#store';
import { prepared } from '../../libs/store/src/database/prepared.js';
import { Belay } from '../support/belay.js';
import { PostgresServer } from '../support/postgres.js';
import { query, startServers } from '../support/shapes.js';
import { eventually, times } from '../support/wait.js';
import { belayUp, expectToWork, own } from './support/owned.js';
import { startPgBouncer, TRACKS_STATEMENTS } from './support/pgbouncer.js';

let postgres: PostgresServer;
beforeAll(async () => void (postgres = await PostgresServer.create()));
afterAll(() => postgres.close());

const UNPREPARED = '?prepared_statements=false';
const SESSION = { pool_mode: 'session' };
/** Few sessions, taken in turn, so that a client seldom gets the same one twice. */
const TRANSACTION = { pool_mode: 'transaction', default_pool_size: 4, server_round_robin: 1 };
/** No session remembers anything of the transaction before. */
const FORGETFUL = { ...TRANSACTION, server_reset_query_always: 1 };

/** What background work would log if it relied on a session. */
const LOST_SESSION = /prepared statement|does not exist/;

const poolerWith = async (settings: Record<string, unknown>) =>
  own(await startPgBouncer(postgres.port, settings));
const newDatabase = async () => own(await startServers(postgres.url)).env.DATABASE_URL;
const connect = async (url: string) => own(await connectToServer(url, {}));

/** The three services, migrated twice at once, as the pods of a rollout would. */
async function expectServicesToWork(settings: Record<string, unknown>, parameters = '') {
  const pooler = await poolerWith(settings);
  const belay = own(new Belay());
  await belay.prepare({}, { server: postgres.url, replicas: 1, migrated: false });
  belay.env.DATABASE_URL = pooler.in(belay.env.DATABASE_URL!) + parameters;
  const migrations = await times(2, () =>
    belay.cli(['admin', 'migrate'], { REDIS_URL: undefined }),
  );
  expect(migrations.map(({ output }) => output.slice(0, 7)).sort()).toEqual(['Ran Ini', 'The dat']);
  await belay.start();
  await belay.furnish();
  await expectToWork(belay);

  const backup = join(belay.folder, 'backup.gz');
  expect(await belay.cli(['admin', 'backup', backup])).toMatchObject({ code: 0 });
  const DATABASE_URL = pooler.in(await newDatabase()) + parameters;
  expect((await belay.cli(['admin', 'restore', backup], { DATABASE_URL })).output).toMatch(
    /^Restored/,
  );
  expect(belay.log).not.toMatch(LOST_SESSION);
}

test('in session mode `belay up` works, with its queue in PostgreSQL', async () => {
  const pooler = await poolerWith(SESSION);
  const belay = await belayUp({ DATABASE_URL: pooler.in(await newDatabase()) });
  await expectToWork(belay);
  expect(belay.log).not.toMatch(LOST_SESSION);
});

test('in session mode wake-ups are heard, and statements are prepared', async () => {
  const url = (await poolerWith(SESSION)).in(postgres.url);
  const [sender, listener] = [await connect(url), await connect(url)];
  const heard: unknown[] = [];
  listener.wakeups.on('apps', (id) => heard.push(id));
  await eventually(() => {
    sender.announce('apps', 'one');
    expect(heard).toContain('one');
  });
  expect(await sender.rows(prepared(sql`SELECT FROM pg_prepared_statements`))).toHaveLength(1);
});

test('in transaction mode the services work without prepared statements', () =>
  expectServicesToWork(FORGETFUL, UNPREPARED));

(TRACKS_STATEMENTS ? test : test.skip)('and with them, if PgBouncer keeps track of them', () =>
  expectServicesToWork({ ...TRANSACTION, max_prepared_statements: 200 }),
);

test('if it does not, the error says what to set', async () => {
  const untracked = { ...FORGETFUL, ...(TRACKS_STATEMENTS && { max_prepared_statements: 0 }) };
  const database = await connect((await poolerWith(untracked)).in(postgres.url));
  await database.run(prepared(sql`SELECT 1`));
  await expect(database.run(prepared(sql`SELECT 1`))).rejects.toThrow('prepared_statements=false');
  await expect(connect(`${postgres.url}?prepared_statements=no`)).rejects.toThrow('true or false');
});

test('in transaction mode a transaction has its time limit, and its lock holds until it ends', async () => {
  const database = await connect((await poolerWith(FORGETFUL)).in(postgres.url) + UNPREPARED);
  const locks = () => query(postgres.url, "SELECT FROM pg_locks WHERE locktype = 'advisory'");
  await database.transaction(async () => {
    await database.lock('one');
    expect(await database.row(sql`SHOW idle_in_transaction_session_timeout`)).toEqual({
      idle_in_transaction_session_timeout: '15s',
    });
    expect(await locks()).toHaveLength(1);
  });
  expect(await locks()).toHaveLength(0);
});
