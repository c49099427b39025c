import { Room } from './room.js';

const LARGEST = 16 * 1024 * 1024;

test('a source that has taken its share is turned away until it gives some back, and leaves room for another', () => {
  const room = new Room();
  const [release] = [room.take('busy', LARGEST), room.take('busy', LARGEST)];
  expect([room.take('busy', 1), room.take('quiet', LARGEST)]).toEqual([
    undefined,
    expect.any(Function),
  ]);
  release!();
  expect(room.take('busy', LARGEST)).toBeDefined();
});

test('however small the bodies and however many the sources, only so many wait', () => {
  const room = new Room();
  const taken = Array.from({ length: 1000 }, (_, index) => room.take(`source ${index}`, 10));
  expect(taken.filter(Boolean)).toHaveLength(256);
});
