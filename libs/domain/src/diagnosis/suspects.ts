import { sameData } from '../specs/diff.js';
import { isAt, type RawDifference } from '../timeline/differences.js';
import { BLAME_WINDOW_MS } from '../timeline/proof.js';
import { CAUSES } from './causes.js';
import type { PastChange, RawFinding, Suspect } from './finding.js';
import { type Topic, topicOf } from './topics.js';

/** A change counts as recent for so long, also if the app has been healthy since. */
export const RECENT_MS = 24 * 3_600_000;
/** Belay sees a change a moment after it is made, and clocks differ. */
export const SLACK_MS = 2000;

const OF_OTHER_OBJECTS: Topic[] = ['config', 'service', 'route', 'policy', 'autoscaler'];

export interface History {
  /** Newest first, without an autoscaler's steps. */
  changes: PastChange[];
  /** Since when the runtime has shown a fault. */
  unwellSince?: number;
  now: number;
}

/** The change that came just before the trouble, of those that can have caused it. */
export function suspectOf(finding: RawFinding, history: History): Suspect | undefined {
  const { changes } = history;
  const suspects = changes
    .map((change, index) => ({
      change,
      differences: change.differences.filter(
        (each) =>
          canCause(each, finding) &&
          isStillInEffect(each, index, changes) &&
          isTimely(each, index, finding, history),
      ),
    }))
    .filter(({ differences }) => differences.length > 0);

  const { nature, chiefly } = CAUSES[finding.cause];
  const sinceHealthy = runOf(changes, ({ healthAfter }) => healthAfter !== 'healthy');
  const firstToHurt = runOf(sinceHealthy, ({ healthAfter }) => healthAfter !== 'unknown').at(-1);
  return (
    suspects.find(({ differences }) => differences.some((each) => isNamedIn(finding, each))) ??
    suspects.find(
      ({ change, differences }) =>
        sinceHealthy.includes(change) && differences.some((each) => topicOf(each) === chiefly),
    ) ??
    suspects.find(({ change }) => nature === 'failing' && change === firstToHurt) ??
    suspects[0]
  );
}

/** Whether the change just before the suspect can have caused the finding too: nothing shows that the app worked between them. */
export function hasRival(finding: RawFinding, { change }: Suspect, { changes }: History): boolean {
  const earlier = changes.includes(change) ? changes[changes.indexOf(change) + 1] : undefined;
  if (!earlier?.differences.some((each) => canCause(each, finding))) return false;
  return finding.cause === 'error-logs' ? !earlier.good : earlier.healthAfter === 'unknown';
}

function canCause(
  difference: RawDifference,
  { cause, topics = CAUSES[cause].topics, objects, container }: RawFinding,
): boolean {
  const topic = topicOf(difference);
  if (!topics.includes(topic)) return false;
  if (cause === 'autoscaler-at-max' && addsReplicas(difference)) return false;
  if (OF_OTHER_OBJECTS.includes(topic)) return objects?.includes(difference.object) ?? true;
  // Another container can make this one fail, but cannot keep it from being made.
  const [, of = container] = /^(?:initC|c)ontainers\/([^/]+)/.exec(difference.path) ?? [];
  return CAUSES[cause].nature !== 'fault' || container === undefined || of === container;
}

const addsReplicas = ({ path, from, to }: RawDifference): boolean =>
  /replicas$/i.test(path) && Number(to?.value) > Number(from?.value);

/** The difference has not been overwritten since, and does not itself undo a change that never was good. */
function isStillInEffect(difference: RawDifference, index: number, changes: PastChange[]): boolean {
  const atSamePath = ({ differences }: PastChange): RawDifference | undefined =>
    differences.find(isAt(difference));
  if (changes.slice(0, index).some(atSamePath)) return false;
  const earlier = changes.slice(index + 1).find(atSamePath);
  return (
    !earlier || earlier.good || !sameData(atSamePath(earlier)?.from?.value, difference.to?.value)
  );
}

function isTimely(
  difference: RawDifference,
  index: number,
  { cause, onset }: RawFinding,
  { changes, unwellSince, now }: History,
): boolean {
  const at = changes[index]?.at ?? 0;
  if (onset !== undefined && at > onset + SLACK_MS) return false;
  // Alerts also tell of full disks and old certificates, which no change of yesterday explains.
  if (cause === 'firing-alert') return (onset ?? now) - at <= BLAME_WINDOW_MS;
  const provedSince = changes.slice(0, index + 1).filter(({ good }) => good);
  if (provedSince.length === 0) return true;

  // Most config takes effect only when an instance starts, which may be weeks later.
  const hasRestarted = provedSince.some(
    ({ byJob, differences, healthAfter }) =>
      healthAfter === 'healthy' && (byJob || differences.some(isOfTemplate)),
  );
  const { nature, mayComeLate } = CAUSES[cause];
  if (topicOf(difference) === 'config' && !hasRestarted && nature !== 'symptom') return true;
  if (!mayComeLate) return false;
  // A log reaches back only so far, so its first error may be hours after the first that there was.
  const began = nature === 'symptom' || nature === 'theory' ? undefined : unwellSince;
  return began === undefined ? now - at <= RECENT_MS : began - at <= BLAME_WINDOW_MS;
}

const isOfTemplate = (difference: RawDifference): boolean =>
  ![...OF_OTHER_OBJECTS, 'replicas'].includes(topicOf(difference)) &&
  !/^(service|ingress|httproute)\//.test(difference.object);

/** As in "DB_HOST is not set", or in the mask's own `••••••(DB_HOST)`. */
function isNamedIn({ quotes = [] }: RawFinding, difference: RawDifference): boolean {
  if (!['env', 'config'].includes(topicOf(difference))) return false;
  const name = difference.path.split('/').at(-1) ?? '';
  return name.length >= 3 && quotes.some((quote) => quote.split(/[^\w.-]+/).includes(name));
}

/** The newest changes, for as long as each passes the test. */
function runOf(changes: PastChange[], test: (change: PastChange) => boolean): PastChange[] {
  const end = changes.findIndex((change) => !test(change));
  return changes.slice(0, end < 0 ? undefined : end);
}
