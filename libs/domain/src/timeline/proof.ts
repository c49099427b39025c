/** How far the spec in effect has come to being good. Times are epoch milliseconds. */
export interface Proof {
  /** When the change that led to it was made. */
  since: number;
  good: boolean;
  /** The spec became good under this change, so a later failure can take that back. */
  earned?: true;
  /** The app has been healthy for long enough since this change. What happens later is not its result. */
  settled?: true;
  healthySince?: number;
  /** This and `unreachableSince` are kept across changes. */
  unwellSince?: number;
  unreachableSince?: number;
}

export interface Condition {
  /** Every instance is ready, and is of the latest spec. */
  ready: boolean;
  /** Something is wrong with its instances. */
  faulty: boolean;
  /** Traffic cannot reach it as it did. */
  unreachable: boolean;
  /** When each of its failing checks and firing alerts began, and whether that has opened an incident. */
  failingChecks: { since: number; confirmed: boolean }[];
  /** A dependency is down, which explains a failing check. */
  excused: boolean;
}

/** A Service or a route that has been gone for this long was deleted on purpose. */
const DELIBERATE_AFTER_MS = 24 * 3_600_000;
/** A failure that begins later than this after a change is not blamed on that change. */
export const BLAME_WINDOW_MS = 3_600_000;
const LOOK_AGAIN_MS = 5000;

/** @param good whether the new spec has been good before */
export const proofAfterChange = (
  before: Proof | undefined,
  since: number,
  good: boolean,
): Proof => ({
  since,
  good,
  unwellSince: before?.unwellSince,
  unreachableSince: before?.unreachableSince,
});

/** A spec that works when Belay first sees it starts as good. */
export function firstProof(condition: Condition, now: number): Proof {
  const { ready, faulty, unreachable, failingChecks } = condition;
  return { since: now, good: ready && !faulty && !unreachable && failingChecks.length === 0 };
}

export const isTakenBack = (
  { since, earned }: Proof,
  { failingChecks }: Pick<Condition, 'failingChecks'>,
): boolean =>
  earned === true &&
  failingChecks.some(
    (check) => check.confirmed && check.since >= since && check.since - since <= BLAME_WINDOW_MS,
  );

/** `dueAt` is when to judge again, if nothing changes before. */
export function judgeProof(
  before: Proof,
  condition: Condition,
  provenSeconds: number,
  now: number,
): { proof: Proof; dueAt?: number } {
  const { ready, faulty, unreachable, failingChecks, excused } = condition;
  const lost = isTakenBack(before, condition) && !excused;
  const failsUnderIt = failingChecks.some(({ since }) => since >= before.since);
  const works = ready && !faulty && !failsUnderIt;
  const proof: Proof = {
    ...before,
    ...(lost && { good: false, earned: undefined, settled: undefined }),
    healthySince: works ? (before.healthySince ?? now) : undefined,
    unwellSince: faulty ? (before.unwellSince ?? now) : ready ? undefined : before.unwellSince,
    unreachableSince: unreachable ? (before.unreachableSince ?? now) : undefined,
  };
  if (proof.settled) return { proof };
  // A check announces an incident, and not that it passes again before there is one.
  const mayPassUnsaid = failsUnderIt && failingChecks.some(({ confirmed }) => !confirmed);
  if (proof.healthySince === undefined)
    return { proof, dueAt: mayPassUnsaid ? now + LOOK_AGAIN_MS : undefined };

  const dueAt = Math.max(
    proof.healthySince + provenSeconds * 1000,
    (proof.unreachableSince ?? -Infinity) + DELIBERATE_AFTER_MS,
  );
  if (now < dueAt) return { proof, dueAt };
  return { proof: { ...proof, good: true, settled: true, earned: proof.good ? undefined : true } };
}
