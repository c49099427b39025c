import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sql from 'sql-template-tag';
import { useDatabase } from '../../../../test/support/database.js';
import { migrate, requireCurrentSchema } from './schema.js';

const held = useDatabase();

// Turning fsync on relies on PGlite's internals, which an upgrade may change without a word.
test('every commit reaches the disk', () => {
  const folder = mkdtempSync(join(tmpdir(), 'belay-fsync-'));
  cpSync(process.env.TEST_TEMPLATE!, folder, { recursive: true });
  const script = `
    import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    let syncs = 0;
    const { fsyncSync } = fs;
    fs.fsyncSync = (file) => (syncs++, fsyncSync(file));
    syncBuiltinESMExports();
    const { openEmbedded } = await import('./dist/libs/store/src/database/embedded.js');
    const database = await openEmbedded(process.argv[1]);
    const before = syncs;
    for (let n = 0; n < 20; n++) await database.pool.query('INSERT INTO keyring VALUES ($1, $1)', ['' + n]);
    console.log(syncs - before);
    await database.close();`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script, folder]);
  rmSync(folder, { recursive: true });
  expect(Number(printed)).toBeGreaterThanOrEqual(20);
});

test('a transaction has the one session to itself, and a failed one leaves nothing', async () => {
  const { database } = held;
  const count = () => database.row(sql`SELECT count(*)::int FROM duties`);
  let inserted!: () => void;
  const seenFromOutside = new Promise<void>((resolve) => (inserted = resolve)).then(count);
  const failing = database.transaction(async () => {
    await database.run(sql`INSERT INTO duties VALUES ('a', 'b', now())`);
    inserted();
    expect(await count()).toEqual({ count: 1 });
    await database.run(sql`SELECT 1 / 0`);
  });
  await expect(failing).rejects.toThrow('division by zero');
  expect(await seenFromOutside).toEqual({ count: 0 });
});

test('a write that was not waited for is seen by later reads, and fails its transaction', async () => {
  const { database } = held;
  const insert = () => database.write(sql`INSERT INTO duties VALUES ('once', 'b', now())`);
  const count = () => database.row(sql`SELECT count(*)::int FROM duties WHERE name = 'once'`);
  for (const afterwards of [async () => {}, count]) {
    const failing = database.transaction(async () => {
      await insert();
      expect(await count()).toEqual({ count: 1 });
      await insert();
      await afterwards();
    });
    await expect(failing).rejects.toThrow('duplicate key');
    expect(await count()).toEqual({ count: 0 });
  }
});

test('vacuuming takes back the room of dead rows', async () => {
  const { database } = held;
  const size = () => database.row(sql`SELECT pg_relation_size('keyring')::int AS bytes`);
  await database.run(sql`INSERT INTO keyring SELECT n, n FROM generate_series(1, 5000) AS n`);
  await database.run(sql`DELETE FROM keyring`);
  expect(await size()).not.toEqual({ bytes: 0 });
  await database.vacuum();
  expect(await size()).toEqual({ bytes: 0 });
});

test("every entity's columns are as the migrations make them", async () => {
  const { upQueries } = await held.database.source.driver.createSchemaBuilder().log();
  expect(
    upQueries.map(({ query }) => query).filter((query) => !/CONSTRAINT|INDEX/.test(query)),
  ).toEqual([]);
});

test('a schema that is older or newer is refused', async () => {
  const { database } = held;
  expect(await migrate(database)).toEqual({ migrations: [], replayed: [] });
  await database.run(sql`UPDATE migrations SET name = 'Later' || name`);
  await expect(requireCurrentSchema(database)).rejects.toThrow('A newer Belay');
  await database.run(sql`DELETE FROM migrations`);
  await expect(requireCurrentSchema(database)).rejects.toThrow('belay admin migrate');
});
