import { jest } from '@jest/globals';
import { Loop } from './loop.js';

const PACE = { idleMs: 10_000, busyMs: 100 };

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** A started loop, and the times at which its passes began. */
function given(pass: () => Promise<number | void> = async () => {}) {
  const passes: number[] = [];
  const timed = () => {
    passes.push(performance.now());
    return pass();
  };
  const loop = new Loop(PACE, timed, () => {});
  loop.start();
  return { loop, passes };
}

const after = (ms: number) => jest.advanceTimersByTimeAsync(ms);

test('left alone, it runs at its idle pace', async () => {
  const { passes } = given();
  await after(25_000);
  expect(passes).toEqual([0, 10_000, 20_000]);
});

test('a pass may ask for a shorter pause, down to the busy one', async () => {
  const pauses = [500, 1];
  const { passes } = given(async () => pauses.shift());
  await after(1000);
  expect(passes).toEqual([0, 500, 600]);
});

test('a wake-up ends a long pause at once, and a flood of them keeps to the busy pace', async () => {
  const { loop, passes } = given();
  await after(5000);
  for (let ms = 0; ms < 250; ms += 10) {
    loop.wake();
    await after(10);
  }
  await after(1000);
  expect(passes).toEqual([0, 5000, 5100, 5200, 5300]);
});

test('a wake-up during a pass brings another pass', async () => {
  const { loop, passes } = given(() => new Promise<void>((end) => setTimeout(end, 50)));
  loop.wake();
  await after(1000);
  expect(passes).toEqual([0, 150]);
});

test('a stop waits for no pause, and no wake-up undoes it', async () => {
  const { loop, passes } = given();
  await after(1);
  const stopped = loop.stop();
  loop.wake();
  await after(1);
  await stopped;
  await after(60_000);
  expect(passes).toEqual([0]);
});
