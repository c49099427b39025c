import sql, { raw } from 'sql-template-tag';
import { StartupError } from '#settings';
import type { Database } from '../database/database.js';
import { rebuildViews } from './rebuild-views.js';
import { STREAM_KINDS } from './stream-kinds.js';
import type { AnyStreamKind } from './stream.js';

/** The kinds of stream that have states of an older version. Throws if one has a newer. */
export async function outdatedKinds(database: Database): Promise<AnyStreamKind[]> {
  const outdated: AnyStreamKind[] = [];
  for (const kind of STREAM_KINDS) {
    const others = await database.rows<{ version: number }>(sql`
      SELECT DISTINCT state_version AS version FROM ${raw(kind.table)}
      WHERE state_version <> ${kind.stateVersion}`);
    if (others.some(({ version }) => version > kind.stateVersion)) {
      throw new StartupError(`A newer Belay has written the table ${kind.table}: upgrade.`);
    }
    if (others.length > 0) outdated.push(kind);
  }
  return outdated;
}

/** Replays the kinds of stream whose views may be out of date. Returns the outdated ones' tables. */
export async function upgradeViews(database: Database): Promise<string[]> {
  const outdated = await outdatedKinds(database);
  const due: AnyStreamKind[] = [];
  for (const kind of STREAM_KINDS) {
    if (outdated.includes(kind) || (await hasOnlyHistory(database, kind))) due.push(kind);
  }
  if (due.length > 0) await rebuildViews(database, due);
  return outdated.map(({ table }) => table);
}

/** A deleted app leaves its jobs behind, but no state that would say which version wrote them. */
async function hasOnlyHistory(database: Database, kind: AnyStreamKind): Promise<boolean> {
  const hasRows = async (table: string): Promise<boolean> =>
    (await database.row(sql`SELECT FROM ${raw(table)} LIMIT 1`)) !== undefined;
  if (await hasRows(kind.table)) return false;
  for (const view of kind.views) if (await hasRows(view)) return true;
  return false;
}
