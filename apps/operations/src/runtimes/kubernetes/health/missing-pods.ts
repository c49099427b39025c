import type { V1Pod } from '@kubernetes/client-node';
import type { RawCause } from '../../runtime.js';
import { rulesOf } from '../kinds/index.js';
import { createdAt, nameOf } from '../workload/metadata.js';
import { isReady, statusesOf } from '../workload/pods.js';
import type { WorkloadTree } from '../workload/tree.js';
import { lastSeen, warningsAbout } from '../workload/warnings.js';
import { conditionsOf, replicasOf } from '../workload/workload.js';

const RECENT_MS = 10 * 60_000;

/** Only a DaemonSet can want no pod, and not be stopped. */
export const NO_NODE: RawCause = {
  kind: 'unschedulable',
  statement: "No node fits the DaemonSet's node selector, affinity and tolerations.",
  detail: '',
};

/** Its controller should be making a pod, and if that is refused, only an event will say so. */
export const mayBeRefused = ({ workload, pods }: WorkloadTree): boolean =>
  !rulesOf(workload).reportsRefusedPods &&
  pods.length < replicasOf(workload) &&
  pods.every(isReady);

/** A quota or an admission rule keeps pods from being made at all. */
export function creationFault(tree: WorkloadTree): RawCause | undefined {
  const { workload, pods, warnings } = tree;
  const lastMade = Math.max(0, ...pods.map((pod) => +createdAt(pod)));
  const failure = mayBeRefused(tree)
    ? warningsAbout(workload, warnings).findLast(
        (event) => event.reason === 'FailedCreate' && lastSeen(event) >= lastMade,
      )
    : conditionsOf(workload).find(
        ({ type, status }) => type === 'ReplicaFailure' && status === 'True',
      );
  return failure && refusalIn(failure);
}

/** The cause, from the event or the condition that says why a pod was not created. */
export function refusalIn({ message: detail = '' }: { message?: string }): RawCause {
  const quota = /(?:exceeded|failed) quota: ([a-z\d.-]+)/.exec(detail)?.[1];
  return quota
    ? { kind: 'quota', statement: `The ResourceQuota ${quota} refuses its pods.`, detail }
    : { kind: 'pods-refused', statement: 'The API server refuses its pods.', detail };
}

export interface Eviction {
  cause: RawCause;
  at: number;
  /** How long the pod had run, if it is still there to say. */
  livedMs: number;
}

/** The latest one, if it was in the last ten minutes. */
export function recentEviction(
  { evicted, warnings, revisions, workload }: WorkloadTree,
  now: number,
): Eviction | undefined {
  const ofPods = evicted.map((pod) => {
    const at = endOf(pod);
    return { pod: nameOf(pod), message: pod.status?.message, at, livedMs: at - +createdAt(pod) };
  });
  // An eviction from before the latest template says nothing about that template.
  const templateSince = +(revisions.at(-1)?.at ?? createdAt(workload));
  const ofEvents = warnings
    .filter((event) => event.reason === 'Evicted' && lastSeen(event) >= templateSince)
    .filter(({ involvedObject }) => !evicted.some((pod) => nameOf(pod) === involvedObject.name))
    .map((event) => ({
      pod: event.involvedObject.name,
      message: event.message,
      at: lastSeen(event),
      livedMs: 0,
    }));

  const recent = [...ofPods, ...ofEvents].filter(({ at }) => now - at < RECENT_MS);
  const last = recent.sort((one, other) => one.at - other.at).at(-1);
  if (!last) return undefined;
  const statement = `${last.pod} was evicted. Evictions in the last ten minutes: ${recent.length}.`;
  return {
    cause: { kind: 'evicted', statement, detail: last.message ?? '' },
    at: last.at,
    livedMs: last.livedMs,
  };
}

/** A pod does not say when it was evicted, but that is the last thing that happened to it. */
const endOf = (pod: V1Pod): number =>
  Math.max(
    ...[
      createdAt(pod),
      ...(pod.status?.conditions ?? []).map(({ lastTransitionTime }) => lastTransitionTime),
      ...statusesOf(pod).map(({ state }) => state?.terminated?.finishedAt),
    ].map((time) => +new Date(time ?? 0)),
  );
