import type { PastChange } from '../diagnosis/index.js';
import { change, difference } from '../testing/timeline.js';
import { repairsToUndo } from './repairs-undo.js';

const createdAt = '2026-01-01T11:00:00.000Z';
const job = (id: string, more = {}) =>
  ({ id, kind: 'scale', status: 'succeeded', from: 'running', createdAt, ...more }) as const;
const count = (id: string, from: number, to: number, more = {}) =>
  change(id, 0, [difference('replicas', from, to)], more);
/** The changes are oldest first, and those whose id begins with `own` are the agent's. */
const undo = (...changes: PastChange[]) => {
  const repairs = changes.filter(({ id }) => id.startsWith('own')).map(({ id }) => job(id));
  const { undone, leftOut } = repairsToUndo(repairs, { changes: changes.toReversed() });
  return { ids: undone.map(({ id }) => id), leftOut };
};

test("an agent's repairs go back newest first, as far as somebody else's change to the same value", () => {
  expect(
    undo(count('own1', 2, 4), count('theirs', 4, 6), count('own2', 6, 8), count('own3', 8, 12)),
  ).toEqual({
    ids: ['own3', 'own2'],
    leftOut: [
      'Its scaling of 2026-01-01T11:00:00Z stays. deployment/web replicas has been changed since.',
    ],
  });
});

test('a value that somebody has set back to an earlier one of the agent is theirs', () => {
  expect(undo(count('own1', 2, 4), count('own2', 4, 8), count('theirs', 8, 4)).ids).toEqual([]);
});

test('a stop and a start, a job that was reverted, and another value are not in the way', () => {
  const later = [
    count('stop', 4, 0),
    count('start', 0, 4),
    count('failed', 4, 9, { reverted: true }),
    change('deploy', 0, ['containers/app/image']),
  ];
  expect(undo(count('own', 2, 4), ...later)).toEqual({ ids: ['own'], leftOut: [] });
});

test('a repair stays whole if one of its objects is deleted, and holds up those before it', () => {
  const restore = change('own2', 0, ['replicas', 'service/web selector/app']);
  const deletion = change('theirs', 0, [{ object: 'service/web', path: '' }]);
  const { ids, leftOut } = undo(count('own1', 2, 4), restore, deletion);
  expect([ids, leftOut[0]]).toEqual([[], expect.stringContaining('service/web has been changed')]);
});

test.each([
  ['started the app', { from: 'stopped' }, [count('own', 0, 2)], [/would stop/]],
  ['is beyond the timeline', {}, [], [/no longer has it/]],
  ['failed before it wrote', { status: 'failed' }, [], []],
])('a repair that %s is not undone', (_case, more, changes, reasons) => {
  expect(repairsToUndo([job('own', more)], { changes })).toEqual({
    undone: [],
    leftOut: reasons.map((reason) => expect.stringMatching(reason)),
  });
});
