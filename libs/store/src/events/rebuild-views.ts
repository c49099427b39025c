import sql, { raw } from 'sql-template-tag';
import type { Database } from '../database/database.js';
import { EventRow } from './event-row.js';
import { STREAM_KINDS, tablesOfKind } from './stream-kinds.js';
import { type AnyStreamKind, Stream } from './stream.js';
import { upcast } from './upcast.js';

/**
 * Makes views again from the events, in one transaction. Meanwhile reads see the old views, and
 * commands wait. Returns how many events it replayed.
 */
export function rebuildViews(database: Database, kinds = STREAM_KINDS): Promise<number> {
  return database.transaction(async () => {
    const tables = kinds.flatMap(tablesOfKind);
    await database.run(raw(`LOCK TABLE ${tables.join(', ')} IN EXCLUSIVE MODE`));
    for (const table of tables) await database.run(raw(`DELETE FROM ${table}`));
    let replayed = 0;
    for (const kind of kinds) {
      const streams = await database.rows<{ id: string }>(sql`
        SELECT stream_id AS id FROM events WHERE version = 1 AND type = ${kind.first}`);
      for (const { id } of streams) replayed += await replay(database, kind, id);
    }
    return replayed;
  });
}

/** Projects the stream as a whole: on the way, an app may have had a name that another has now. */
async function replay(database: Database, kind: AnyStreamKind, streamId: string): Promise<number> {
  const rows = await database
    .table(EventRow)
    .find({ where: { streamId }, order: { version: 'ASC' } });
  const stream = new Stream(kind);
  for (const row of rows) stream.append(upcast(kind, row, stream.pending.at(-1)?.state));
  for (const statement of kind.project(stream.pending)) await database.run(statement);
  return rows.length;
}
