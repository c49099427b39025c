import { VIEW_TABLES } from '#store';
import type { Sql } from './harness.js';

/** Every row of every view, by table, in an order that depends on nothing but the rows. */
export async function readViews(sql: Sql) {
  const tables = VIEW_TABLES.map(
    (table) =>
      `(SELECT coalesce(jsonb_agg(to_jsonb(v) ORDER BY v::text), '[]') FROM ${table} AS v) AS ${table}`,
  );
  const [views] = await sql(`SELECT ${tables.join()}`);
  return views as Record<string, object[]>;
}
