import { jest } from '@jest/globals';
import sql from 'sql-template-tag';

/** The names that a new process gives these statements. */
async function namesOf(...statements: ReturnType<typeof sql>[]) {
  jest.resetModules();
  const { prepared } = await import('./prepared.js');
  return statements.map((statement) => prepared(statement).name);
}

test('replicas agree on the name of a statement, whichever each prepared first', async () => {
  const [one, two] = await namesOf(sql`SELECT 1`, sql`SELECT 2`);
  expect(one).not.toBe(two);
  expect(await namesOf(sql`SELECT 2`, sql`SELECT 1`)).toEqual([two, one]);
});
