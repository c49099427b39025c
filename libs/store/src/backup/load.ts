import sql, { join, raw, type Sql } from 'sql-template-tag';
import { StartupError } from '#settings';
import type { Database } from '../database/database.js';
import { json } from '../database/fragments.js';
import { appliedMigrations, migrate, migrateTables, unknownMigration } from '../database/schema.js';
import { identifier, type Table, tablesOf, withoutForeignKeys } from './catalog.js';
import { Batch, End, Header } from './format.js';

export interface Loaded extends Header {
  rowCount: number;
}

const BatchOrEnd = Batch.or(End);

/**
 * Fills an empty database in one transaction: the schema as it was, the rows, then the migrations
 * and replays that have come since. So a load that is interrupted leaves nothing.
 */
export async function load(database: Database, records: AsyncGenerator): Promise<Loaded> {
  const { data: header } = Header.safeParse((await records.next()).value);
  if (!header) throw new StartupError('The file is not a backup that this Belay can read.');
  if (unknownMigration(header.migrations)) {
    throw new StartupError(`A newer Belay (${header.version}) made the backup: upgrade.`);
  }

  const rowCount = await database.transaction(async () => {
    await database.run(sql`SET LOCAL idle_in_transaction_session_timeout = 0`);
    await migrateTables(database, header.migrations);
    const tables = await tablesOf(database);
    await requireEmpty(database, tables);
    if ((await appliedMigrations(database)).length > header.migrations.length) {
      throw new StartupError(
        "The database is migrated past the backup's schema: restore into a new one.",
      );
    }
    const loaded = await withoutForeignKeys(database, () => loadRows(database, tables, records));
    await migrate(database);
    await database.run(sql`ANALYZE ${join((await tablesOf(database)).map(nameOf))}`);
    return loaded;
  });
  return { ...header, rowCount };
}

const nameOf = ({ name }: { name: string }): Sql => identifier(name);

async function requireEmpty(database: Database, tables: Table[]): Promise<void> {
  const refuseRows = async (): Promise<void> => {
    for (const table of tables) {
      if (!(await database.row(sql`SELECT FROM ${nameOf(table)} LIMIT 1`))) continue;
      throw new StartupError(
        `The database is in use (${table.name} has rows), and a restore overwrites nothing: restore into a new one.`,
      );
    }
  };
  // Before the lock too, so that a restore aimed at a live database holds up none of its calls.
  await refuseRows();
  await database.run(sql`LOCK TABLE ${join(tables.map(nameOf))}`);
  await refuseRows();
}

async function loadRows(
  database: Database,
  tables: Table[],
  records: AsyncIterable<unknown>,
): Promise<number> {
  let rowCount = 0;
  let end: End | undefined;
  // To the very last byte, where the file's checksum is.
  for await (const unchecked of records) {
    const { data: record } = BatchOrEnd.safeParse(unchecked);
    if (!record || end) throw damaged('it has a line that does not belong');
    if ('rowCount' in record) end = record;
    else rowCount += await insert(database, tables, record);
  }
  if (end?.rowCount !== rowCount) throw damaged('some of its rows are missing');
  for (const { name, value } of end.sequences) {
    await database.run(sql`SELECT setval(quote_ident(${name}), ${value}::bigint)`);
  }
  return rowCount;
}

async function insert(database: Database, tables: Table[], batch: Batch): Promise<number> {
  const known = tables.find(({ name }) => name === batch.table)?.columns;
  const values = batch.columns.map((name, index) => {
    const column = known?.find((each) => each.name === name);
    if (!column) throw damaged(`its schema has no ${batch.table}.${name}`);
    return raw(`(value ->> ${index})::${column.type}`);
  });
  await database.run(sql`
    INSERT INTO ${identifier(batch.table)} (${join(batch.columns.map(identifier))})
    OVERRIDING SYSTEM VALUE
    SELECT ${join(values)} FROM jsonb_array_elements(${json(batch.rows)})`);
  return batch.rows.length;
}

export const damaged = (why: string): StartupError =>
  new StartupError(`The backup is damaged: ${why}. Nothing was restored.`);
