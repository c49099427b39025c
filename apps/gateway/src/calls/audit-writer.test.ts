import sql from 'sql-template-tag';
import { auditEntry, AuditLog, newId } from '#store';
import { useDatabase } from '../../../../test/support/database.js';
import { Limiters } from './limiters.js';
import { AuditWriter } from './audit-writer.js';

const held = useDatabase();

const entry = (tool: string) =>
  auditEntry(
    { id: newId('call'), caller: { type: 'system', organizationId: 'org' }, startedAt: Date.now() },
    { actor: { type: 'system' }, tool },
  );
const newWriter = () => new AuditWriter(new AuditLog(held.database), new Limiters(undefined));

test('rows of concurrent calls share a commit', async () => {
  const writer = newWriter();
  await Promise.all(Array.from({ length: 50 }, () => writer.write(entry('shared'))));
  expect(
    await held.database.row(sql`
    SELECT count(*)::int AS rows, count(DISTINCT xmin::text)::int AS commits FROM audit WHERE tool = 'shared'`),
  ).toEqual({ rows: 50, commits: 1 });
});

test('a commit that fails fails its own calls, and not the next', async () => {
  const writer = newWriter();
  await expect(writer.write(entry('\0'))).rejects.toThrow('Unicode');
  await expect(writer.write(entry('next'))).resolves.toBeUndefined();
});

test('the probe for readiness leaves no row', async () => {
  const { probe } = new AuditLog(held.database);
  probe.noteFailure();
  await Promise.all([probe.run(), probe.run()]);
  expect(await held.database.rows(sql`SELECT FROM audit WHERE tool = 'probe'`)).toEqual([]);
});
