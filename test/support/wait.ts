import { setTimeout as sleep } from 'node:timers/promises';

/** Tries a check until it stops throwing, and fails with its last error if it never does. */
export async function eventually<Value>(check: () => Value | Promise<Value>, seconds = 45) {
  const deadline = Date.now() + seconds * 1000;
  // Each try costs Belay a call, so a long wait asks less often.
  for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 1.5, 250)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(pauseMs);
    }
  }
}

export const times = <Value>(count: number, make: (index: number) => Value | Promise<Value>) =>
  Promise.all(Array.from({ length: count }, async (_, index) => make(index)));
