import { setImmediate } from 'node:timers/promises';
import { CallerQueues } from './caller-queues.js';

test("a caller's calls wait for its own, also for one that fails, and for nobody else's", async () => {
  const queues = new CallerQueues(2);
  const started: string[] = [];
  const failers: (() => void)[] = [];
  const call = (caller: string) =>
    queues
      .run(caller, () => {
        started.push(caller);
        return new Promise((_, fail) => failers.push(fail));
      })
      .catch(() => {});

  for (const caller of ['busy', 'busy', 'busy', 'busy', 'quiet']) void call(caller);
  await setImmediate();
  expect(started).toEqual(['busy', 'busy', 'quiet']);
  failers[0]!();
  await setImmediate();
  expect(started).toEqual(['busy', 'busy', 'quiet', 'busy']);
});
