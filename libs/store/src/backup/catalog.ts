import pg from 'pg';
import sql, { raw, type Sql } from 'sql-template-tag';
import type { Database } from '../database/database.js';

// Read from the database itself, so that a new table is backed up without a word said here.

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

const OWN_SCHEMA = sql`quote_ident(current_schema())::regnamespace`;

export const identifier = (name: string): Sql => raw(pg.escapeIdentifier(name));

/** All but the ledger of migrations. BullMQ's are in another schema, and hold nothing to keep. */
export const tablesOf = (database: Database): Promise<Table[]> =>
  database.rows(sql`
    SELECT relname AS name, json_agg(
      json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum
    ) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = ${OWN_SCHEMA} AND relkind = 'r' AND relname <> 'migrations'
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`);

export const sequencesOf = (database: Database): Promise<{ name: string; value: string }[]> =>
  database.rows(sql`
    SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
    WHERE schemaname = current_schema() AND sequencename <> 'migrations_id_seq'
      AND last_value IS NOT NULL`);

/** Lets rows come in any order. Putting the foreign keys back checks them all. In a transaction. */
export async function withoutForeignKeys<Result>(
  database: Database,
  work: () => Promise<Result>,
): Promise<Result> {
  const keys = await database.rows<{ drop: string; add: string }>(sql`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname,
        pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND connamespace = ${OWN_SCHEMA}`);
  for (const { drop } of keys) await database.run(raw(drop));
  const result = await work();
  for (const { add } of keys) await database.run(raw(add));
  return result;
}
