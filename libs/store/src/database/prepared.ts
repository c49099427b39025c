import { createHash } from 'node:crypto';
import pg from 'pg';
import type { Sql } from 'sql-template-tag';

/** As `pg` takes it. One with a name is parsed once on each connection, and soon not planned again. */
export interface Statement {
  name?: string;
  text: string;
  values: unknown[];
}

const names = new Map<string, string>();

/**
 * For what runs on every call, where planning costs several times what running does. Its text must
 * have few forms, and one plan must suit all values: `plans.test.ts` holds reads to that.
 */
export function prepared({ text, values }: Sql): Statement {
  // Replicas may share a session through a pooler, so a name must mean the same in all of them.
  const name = names.get(text) ?? `belay_${createHash('sha256').update(text).digest('base64url')}`;
  names.set(text, name);
  return { name, text, values };
}

/** A statement of this name already exists; none does. */
const LOST_TRACK = new Set<unknown>(['42P05', '26000']);

/** Any other error is returned as it is. */
export function explainLostStatement(error: unknown): unknown {
  if (!(error instanceof pg.DatabaseError && LOST_TRACK.has(error.code))) return error;
  return new Error(
    'A pooler has lost track of a prepared statement: add prepared_statements=false to DATABASE_URL.',
    { cause: error },
  );
}
