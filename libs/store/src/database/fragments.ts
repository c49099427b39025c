import sql, { empty, raw, type Sql } from 'sql-template-tag';
import type { Page } from '#contracts';

export const json = (value: unknown): Sql => sql`${JSON.stringify(value)}::jsonb`;

export const seconds = (count: number): Sql => sql`make_interval(secs => ${count})`;

/** `AND` the condition, if there is a value to build it from. */
export const andIf = <Value>(value: Value | undefined, condition: (value: Value) => Sql): Sql =>
  value === undefined ? empty : sql`AND ${condition(value)}`;

/** A recorded actor as it is shown: an agent's also says whether it has been revoked since. */
export const actorView = (actor: string): Sql =>
  raw(`${actor} || coalesce((
    SELECT jsonb_build_object('revoked', revoked) FROM connections
    WHERE id = ${actor} #>> '{connection,id}'
  ), '{}')`);

/** The SQL form of the domain's `agentName`, for names that are searched or joined in the database. */
export const agentName = (agent: Sql, connection: Sql): Sql =>
  sql`'"' || (${agent}) || '" (' || (${connection}) || ')'`;

/** The row of `jobs` as a `JobBrief`. */
export const JOB_BRIEF = sql`
  jsonb_build_object('id', jobs.id, 'kind', jobs.state -> 'kind', 'status', jobs.state -> 'status')`;

/** Takes the rows of a query that asked for one more than `limit`. */
export function page<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: rows.length > limit && last ? cursorOf(last) : null };
}

export const mapPage = <From, To>(from: Page<From>, convert: (item: From) => To): Page<To> => ({
  items: from.items.map(convert),
  next: from.next,
});
