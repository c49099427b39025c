import type pg from 'pg';
import { StartupError } from '#settings';

/**
 * Belay 0.1 put its tables in `public` when it had no Redis, whatever the search path, and so may
 * have left them in two schemas. The one that holds an organization is the one in use.
 */
const WITH_TABLES = `
  SELECT nspname AS name
  FROM unnest(current_schemas(false) || 'public'::name) WITH ORDINALITY AS path (nspname, position)
  JOIN pg_namespace USING (nspname)
  JOIN pg_class own ON own.relnamespace = pg_namespace.oid AND own.relname = 'committed_calls'
  JOIN pg_class used ON used.relnamespace = pg_namespace.oid AND used.relname = 'organizations'
  ORDER BY pg_relation_size(used.oid) = 0, position LIMIT 1`;

const WITH_ROOM = `
  SELECT current_schema() AS name WHERE has_schema_privilege(current_schema(), 'CREATE')`;

/** The schema that has Belay's tables. In a new database, the first on the search path. */
export async function findSchema(client: pg.ClientBase): Promise<string> {
  for (const query of [WITH_TABLES, WITH_ROOM]) {
    const [found] = (await client.query<{ name: string }>(query)).rows;
    if (found) return found.name;
  }
  throw new StartupError(
    'DATABASE_URL: its user may not create tables in the first schema on its search path. Give it one of its own: CREATE SCHEMA AUTHORIZATION <user>.',
  );
}
