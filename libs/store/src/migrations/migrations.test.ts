import sql, { raw } from 'sql-template-tag';
import { useDatabase } from '../../../../test/support/database.js';
import { CommittedCalls } from '../events/committed-calls.js';
import { ForgetRevealedValues1798260000000 } from './1798260000000-forget-revealed-values.js';

const held = useDatabase();

test('values that were kept in clear leave the table, its file and its statistics', async () => {
  const { database } = held;
  const calls = new CommittedCalls(database);
  const answers = {
    reveal: { name: 'TOKEN', value: 'kept in clear' },
    plan: { values: [[{ name: 'TOKEN', value: 'kept in clear' }]] },
    other: { id: 'prj_1' },
  };
  for (const [key, answer] of Object.entries(answers)) {
    await calls.add('org', key, { key, fingerprint: '', answer });
  }
  const holders = async () => {
    await database.run(sql`CHECKPOINT`);
    return database.row(
      raw(`SELECT
      position('kept in clear' IN pg_read_binary_file(pg_relation_filepath('committed_calls'))) > 0 AS file,
      EXISTS (SELECT FROM pg_stats WHERE histogram_bounds::text LIKE '%kept in clear%') AS statistics`),
    );
  };
  await database.run(sql`ANALYZE committed_calls`);
  expect(await holders()).toEqual({ file: true, statistics: true });

  await database.transaction(() =>
    new ForgetRevealedValues1798260000000().up(database.manager.queryRunner!),
  );
  expect(await holders()).toEqual({ file: false, statistics: false });
  const kept = await Promise.all(Object.keys(answers).map((key) => calls.claimKey('org', key)));
  expect(kept.map((call) => call?.answer)).toEqual([undefined, undefined, answers.other]);
});
