import { isAttached, kindOf, objectsOf, type Snapshot } from '../timeline/snapshot.js';
import { ONE_CHANGE_MS } from '../timeline/steps.js';
import { namesInWords, type PastChange, type RawFinding, timeInWords } from './finding.js';
import { type History, suspectOf } from './suspects.js';

/** A Secret or a ConfigMap that an app's instances read. */
export interface ConfigUse {
  object: string;
  /** As the cluster has it, to the second. That write may have been to a key of another app's. */
  writtenAt?: number;
}

/** Kubernetes rounds the time of a start down to the second. */
const ROUNDING_MS = 1000;

const changeOf = ({ object }: ConfigUse, changes: PastChange[]): PastChange | undefined =>
  changes.find(({ differences }) => differences.some((each) => each.object === object));

/** A change is dated by its first write. This object's may have come a moment later, after a pod had started. */
export function changedAt(
  use: ConfigUse,
  { changes }: Pick<History, 'changes'>,
): number | undefined {
  const { writtenAt } = use;
  const at = changeOf(use, changes)?.at;
  if (at === undefined || writtenAt === undefined) return at ?? writtenAt;
  return writtenAt - at <= ONE_CHANGE_MS ? Math.max(at, writtenAt) : at;
}

/**
 * Config that changed after every failing instance started.
 *
 * @param signs the findings that show the app failing
 */
export function staleFindings(
  signs: RawFinding[],
  instances: { name: string; runningSince?: number }[],
  config: ConfigUse[],
  history: History,
): RawFinding[] {
  const failing = instances.filter(({ name }) =>
    signs.some((sign) => sign.instances?.includes(name) ?? true),
  );
  // One that is between two crashes will read everything anew.
  const lastStart = Math.max(...failing.map(({ runningSince = Infinity }) => runningSince));
  if (failing.length === 0) return [];

  return config.flatMap((use): RawFinding[] => {
    const at = changedAt(use, history);
    const isOnRecord = changeOf(use, history.changes) !== undefined;
    if (at === undefined || at < lastStart + (isOnRecord ? 0 : ROUNDING_MS)) return [];
    const names = failing.map(({ name }) => name);
    const statement = `${use.object} changed at ${timeInWords(at)}, after ${namesInWords(names)} started. A variable keeps its old value until a restart, and so does a file that is read only once.`;
    return [{ cause: 'stale-config', statement, objects: [use.object], instances: names }];
  });
}

/** A lower count is a finding if the app is failing. One that was set outside Belay is one also until it has proved good. */
export function scaledDownFindings(
  history: History,
  isFailing: boolean,
  current: Snapshot | undefined,
): RawFinding[] {
  const finding: RawFinding = { cause: 'scaled-down', statement: '' };
  const suspect = suspectOf(finding, history);
  if (!suspect) return [];
  const sinceGood = history.changes.filter(
    (_change, index) => !history.changes.slice(0, index + 1).some(({ good }) => good),
  );
  const isProved = !sinceGood.includes(suspect.change);
  const counts = (isProved ? [suspect.change] : sinceGood)
    .flatMap(({ differences }) => differences)
    .filter(({ path }) => path === 'replicas');
  const before = Number(counts.at(-1)?.from?.value);
  // An autoscaler may have raised it again, and its steps are not among the changes.
  const [workload] = objectsOf<{ spec?: { replicas?: number } }>(
    current,
    kindOf(counts[0]?.object ?? ''),
  );
  const now = workload?.value.spec?.replicas ?? Number(counts[0]?.to?.value);
  if (!(now < before) || ((isProved || suspect.change.byJob) && !isFailing)) return [];
  const statement = `Its replicas were lowered from ${before} to ${now}.`;
  return [
    { ...finding, statement, relief: isFailing ? { replicas: now, formerly: before } : undefined },
  ];
}

/** For an app that is failing. An autoscaler with no metrics does not itself say that it is held back. */
export function cappedFindings(
  history: History,
  instances: number,
  current: Snapshot | undefined,
): RawFinding[] {
  const finding: RawFinding = { cause: 'autoscaler-at-max', statement: '' };
  const bound = suspectOf(finding, history)?.differences.find(
    ({ path, to }) => to && ['', 'maxReplicas'].includes(path),
  );
  const [scaler] = objectsOf<{ spec?: { maxReplicas?: number } }>(
    current,
    'horizontalpodautoscaler',
  ).filter(isAttached);
  const max = scaler?.value.spec?.maxReplicas ?? Infinity;
  if (!bound || instances < max || Number(bound.from?.value) < max) return [];
  const how = bound.from ? `was lowered from ${Number(bound.from.value)}` : 'is new';
  return [{ ...finding, statement: `${bound.object} is at its maximum of ${max}, which ${how}.` }];
}
