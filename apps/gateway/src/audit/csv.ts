import { stringify } from 'csv-stringify/sync';
import { AuditView, type Named } from '#contracts';
import { actorName } from '#domain';

// New columns go last, since a script may read them by position.
const COLUMNS = [...AuditView.keyof().options, 'actorType', 'actorId', 'targetName'];

/** For a spreadsheet: names beside ids, and no JSON. A cell that it would run as a formula is escaped. */
export async function* csv(
  pages: AsyncIterable<AuditView[]>,
  lookUp: (ids: string[]) => Promise<Named[]>,
): AsyncGenerator<string> {
  yield stringify([COLUMNS]);
  for await (const rows of pages) {
    const named = await lookUp(rows.flatMap(({ target }) => target?.split('/', 1) ?? []));
    const names = new Map(named.map(({ id, name }) => [id, name]));
    const records = rows.map(({ actor, ...row }) => ({
      ...row,
      actor: actorName(actor),
      actorType: actor.type,
      actorId: actor.type === 'member' ? actor.id : row.connectionId,
      // A variable's target is its app's id, a slash and its name.
      targetName: row.target?.replace(/^[^/]+/, (id) => names.get(id) ?? id),
    }));
    yield stringify(records, { columns: COLUMNS, escape_formulas: true });
  }
}
