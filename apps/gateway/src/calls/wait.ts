import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { Refusal } from '#contracts';

const MAX_WAIT_SECONDS = 25;
const LOOK_MS = 200;

export const waitSecondsFor = (what: string): z.ZodDefault<z.ZodCoercedNumber> =>
  z.coerce
    .number()
    .min(0)
    .default(0)
    .describe(`Wait up to this long (${MAX_WAIT_SECONDS} at most) for ${what}`);

export const WaitSeconds = waitSecondsFor('it to end');

/** A thing once it is done, or as it is when the time is up. */
export async function waitUntil<Thing>(
  isDone: (thing: Thing) => boolean,
  thing: Thing,
  seconds: number,
  lookAgain: () => Promise<Thing | Refusal>,
): Promise<Thing | Refusal> {
  const until = performance.now() + Math.min(seconds, MAX_WAIT_SECONDS) * 1000;
  let latest: Thing | Refusal = thing;
  while (!(latest instanceof Refusal) && !isDone(latest) && performance.now() < until) {
    await sleep(LOOK_MS);
    latest = await lookAgain();
  }
  return latest;
}

/** The same, until it has ended. */
export const waitFor = <Thing extends { endedAt: string | null }>(
  thing: Thing,
  seconds: number,
  lookAgain: () => Promise<Thing | Refusal>,
): Promise<Thing | Refusal> =>
  waitUntil(({ endedAt }) => endedAt !== null, thing, seconds, lookAgain);
