import { setImmediate as tick } from 'node:timers/promises';
import { SharedTurns } from './shared-turns.js';

test('all who ask during a turn share the next, and another key waits for neither', async () => {
  const turns = new SharedTurns<number>();
  const ends: (() => void)[] = [];
  const work = () =>
    new Promise<number>((resolve) => {
      const count = ends.push(() => resolve(count));
    });

  const first = turns.take('web', work);
  await tick();
  const later = [turns.take('web', work), turns.take('web', work)];
  expect(await turns.take('worker', async () => 0)).toBe(0);
  expect(ends).toHaveLength(1);

  ends[0]!();
  await tick();
  ends[1]!();
  expect(await Promise.all([first, ...later])).toEqual([1, 2, 2]);
});
