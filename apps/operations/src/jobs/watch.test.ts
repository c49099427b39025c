import type { Rollout } from '../runtimes/runtime.js';
import { RolloutWatch } from './watch.js';

const moving = (progress: number): Rollout => ({ phase: 'moving', progress });
const ready = (instances = 'a'): Rollout => ({ phase: 'ready', instances });
const times = (count: number, look: Rollout) => Array.from({ length: count }, () => look);

/** One look a second. Gives the second of the verdict, and the verdict. */
function watch(looks: Rollout[]) {
  const watching = new RolloutWatch({ settleSeconds: 2, deadlineSeconds: 4 }, 0);
  for (const [second, look] of looks.entries()) {
    const verdict = watching.see(look, second);
    if (verdict) return [second, verdict.settled ? 'settled' : verdict.cause.kind];
  }
  return undefined;
}

test.each<[string, Rollout[], unknown]>([
  ['settles after staying ready', [moving(0), ready(), ready(), ready()], [3, 'settled']],
  [
    'starts settling again after a restart',
    [ready(), ready(), ready('b'), ready('b'), ready('b')],
    [4, 'settled'],
  ],
  [
    'may settle past the deadline',
    [moving(0), moving(0), moving(0), ready(), ready(), ready()],
    [5, 'settled'],
  ],
  [
    'gives up at once when stuck',
    [{ phase: 'stuck', cause: { kind: 'image-pull', detail: '' } }],
    [0, 'image-pull'],
  ],
  [
    'counts the deadline from the last progress',
    [0, 0, 1, 1, 1, 1, 1].map(moving),
    [6, 'deadline'],
  ],
  [
    'does not count the time in which an old instance may still drain',
    [
      moving(0),
      ...times(5, { phase: 'moving', progress: 0, draining: true }),
      ...times(4, moving(0)),
    ],
    [9, 'deadline'],
  ],
  [
    'settles for as long as the runtime asks',
    times(7, { phase: 'ready', instances: 'a', settleSeconds: 6 }),
    [6, 'settled'],
  ],
  ['takes flapping for no progress', [1, 0, 1, 0, 1].map(moving), [4, 'deadline']],
  [
    'ends though instances keep being replaced',
    ['a', 'b', 'c', 'd', 'e'].map(ready),
    [4, 'deadline'],
  ],
])('%s', (_what, looks, expected) => {
  expect(watch(looks)).toEqual(expected);
});
