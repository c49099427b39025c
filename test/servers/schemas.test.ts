import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sql from 'sql-template-tag';
import {
  backUp,
  connectToServer,
  migrate,
  migrateQueue,
  requireCurrentSchema,
  restore,
} from '#store';
import { PostgresServer } from '../support/postgres.js';
import { query } from '../support/shapes.js';
import { belayUp, expectToWork, own } from './support/owned.js';

const RELEASED = 'test/dumps/0.1.0.jsonl.gz';
const folder = mkdtempSync(join(tmpdir(), 'belay-schemas-'));

let postgres: PostgresServer;
beforeAll(async () => void (postgres = await PostgresServer.create()));
afterAll(() => postgres.close().finally(() => rmSync(folder, { recursive: true })));

/** A new database, and a user who does not own it. In the statements, `$user` is that user's name. */
async function given(...statements: string[]) {
  const user = `user_${randomBytes(4).toString('hex')}`;
  await query(postgres.url, `CREATE ROLE ${user} LOGIN`);
  await query(postgres.url, `CREATE DATABASE ${user}`);
  const admin = new URL(user, postgres.url).href;
  const run = (text: string) => query(admin, text.replaceAll('$user', user));
  for (const statement of statements) await run(statement);
  const url = Object.assign(new URL(admin), { username: user }).href;
  return {
    user,
    url,
    run,
    connect: async (parameters = '', withQueue = false) =>
      own(await connectToServer(url + parameters, { withQueue })),
    schemasWithTables: async () =>
      (await run("SELECT schemaname FROM pg_tables WHERE tablename = 'apps' ORDER BY 1")).map(
        ({ schemaname }) => schemaname,
      ),
  };
}

const OWN_SCHEMA = 'CREATE SCHEMA AUTHORIZATION $user';
const MAY_USE_PUBLIC = 'GRANT CREATE ON SCHEMA public TO $user';
const MAY_MAKE_SCHEMAS = 'GRANT CREATE ON DATABASE $user TO $user';
const inSchema = (name: string) => `?options=${encodeURIComponent(`-c search_path=${name}`)}`;

test("`belay up` works in its user's own schema, beside another program's tables in `public`", async () => {
  const { user, url, schemasWithTables } = await given(
    OWN_SCHEMA,
    MAY_MAKE_SCHEMAS,
    'CREATE TABLE migrations (theirs text); CREATE TABLE organizations (theirs text)',
  );
  await expectToWork(await belayUp({ DATABASE_URL: url }));
  expect(await schemasWithTables()).toEqual([user]);
});

test.each([
  ["of the user's name", [OWN_SCHEMA], ''],
  [
    "on the user's search path",
    ['CREATE SCHEMA "On Call" AUTHORIZATION $user', 'ALTER ROLE $user SET search_path = "On Call"'],
    '',
  ],
  ['in the URL', ['CREATE SCHEMA ops AUTHORIZATION $user'], inSchema('ops')],
])(
  'a backup is restored into the schema %s, and comes out whole',
  async (_, statements, parameters) => {
    const source = await given(...statements);
    const database = await source.connect(parameters);
    await restore(database, RELEASED);
    await requireCurrentSchema(database);
    const file = join(folder, source.user);
    const rowCount = await backUp(database, file);

    const copy = await (await given(MAY_USE_PUBLIC)).connect();
    expect(await restore(copy, file)).toMatchObject({ rowCount });
    const state = sql`
    SELECT count(*) > 0 AS "hasRows", count(*), nextval(pg_get_serial_sequence('audit', 'id')) FROM audit`;
    expect(await copy.row(state)).toEqual({
      ...(await database.row<object>(state)),
      hasRows: true,
    });
  },
);

describe.each([false, true])('what 0.1 wrote opens (queue in PostgreSQL: %s)', (withQueue) => {
  test.each([
    ['in `public`, ahead of which the user has a schema', 'public', undefined],
    ['in `public`, with empty tables in that schema', 'public', '$user'],
    ['in that schema, with empty tables in `public`', '$user', 'public'],
  ])('%s', async (_, used, unused) => {
    const { user, run, connect, schemasWithTables } = await given(MAY_USE_PUBLIC, MAY_MAKE_SCHEMAS);
    // Each is made under another name, since this release makes no second set of tables.
    await run('CREATE SCHEMA one AUTHORIZATION $user; CREATE SCHEMA two AUTHORIZATION $user');
    await restore(await connect(inSchema('one')), RELEASED);
    if (unused) await migrate(await connect(inSchema('two')));
    await run(`DROP SCHEMA public; ALTER SCHEMA one RENAME TO ${used}`);
    await run(`ALTER SCHEMA two RENAME TO ${unused ?? '$user'}`);

    const database = await connect('', withQueue);
    expect((await migrate(database)).migrations).toEqual([]);
    if (withQueue) await migrateQueue(database);
    await requireCurrentSchema(database);
    expect(await database.rows(sql`SELECT FROM organizations`)).not.toEqual([]);
    expect(await schemasWithTables()).toEqual(unused ? ['public', user] : ['public']);
  });
});

test.each(['', inSchema('mistyped')])(
  'a user with no schema to use is told so %s',
  async (where) => {
    await expect((await given()).connect(where)).rejects.toThrow('CREATE SCHEMA AUTHORIZATION');
  },
);
