import { BodyBudget } from './body-budget.js';

const LARGEST = 16 * 1024 * 1024;

test('a source that has taken its share is turned away until it gives some back, and leaves room for another', () => {
  const bodies = new BodyBudget();
  const [release] = [bodies.take('busy', LARGEST), bodies.take('busy', LARGEST)];
  expect([bodies.take('busy', 1), bodies.take('quiet', LARGEST)]).toEqual([
    undefined,
    expect.any(Function),
  ]);
  release!();
  expect(bodies.take('busy', LARGEST)).toBeDefined();
});

test('however small the bodies and however many the sources, only so many wait', () => {
  const bodies = new BodyBudget();
  const taken = Array.from({ length: 1000 }, (_, index) => bodies.take(`source ${index}`, 10));
  expect(taken.filter(Boolean)).toHaveLength(256);
});
