import type { V1Deployment, V1Pod } from '@kubernetes/client-node';
import type { Rollout } from '../../runtime.js';
import { rulesOf, type Workload } from '../kinds/index.js';
import { isLeaving, type WorkloadTree } from '../workload/tree.js';
import { createdAt } from '../workload/metadata.js';
import { replicasOf } from '../workload/workload.js';
import { conditionOf, isReady, statusesOf } from '../workload/pods.js';
import { creationFault, NO_NODE } from './missing-pods.js';
import { problemOf, worst } from './pod-problems.js';

const BROKEN_AFTER_MS = 30_000;

export const isObserved = (workload: Workload): boolean => rulesOf(workload).isObserved(workload);

export const isRolledOut = (workload: Workload): boolean =>
  isObserved(workload) && rulesOf(workload).isRolledOut(workload);

/** Only the new pods are judged: after a failed rollout the old ones still make it `Available`. */
export function judgeRollout(tree: WorkloadTree, now: number): Rollout {
  const { workload, pods, warnings } = tree;
  if (!isObserved(workload)) return { phase: 'moving', progress: 0 };
  if (workload.kind === 'DaemonSet' && replicasOf(workload) === 0)
    return { phase: 'stuck', cause: NO_NODE };
  // Under `Recreate`, or with a new count too, a template is observed before it has a ReplicaSet. The old one is then still the latest.
  const newPods = rulesOf(workload).updatedPods(workload) > 0 ? tree.newPods : [];
  const problem = worst(newPods.map((pod) => problemOf(pod, warnings, now)));
  if (problem?.permanent) return { phase: 'stuck', cause: problem.cause };

  const ready = newPods.filter(isReady);
  const toUpdate = replicasOf(workload) - rulesOf(workload).heldBackPods(workload);
  // For a moment after a lower count is set, the status still fits the old one.
  if (isRolledOut(workload) && ready.length >= toUpdate && newPods.length <= replicasOf(workload)) {
    const left = pods.filter((pod) => !newPods.includes(pod) && !isLeaving(pod)).length;
    const note =
      left > 0 && rulesOf(workload).heldBackPods(workload) > 0
        ? `The StatefulSet's partition leaves ${left} of its ${replicasOf(workload)} pods on their old template.`
        : undefined;
    return { phase: 'ready', instances: ready.map(runOf).sort().join(), note };
  }
  const oldPods = pods.length - newPods.length;
  return {
    phase: 'moving',
    progress: newPods.length + ready.length + 1 / (1 + oldPods),
    cause: problem?.cause ?? creationFault(tree),
    draining: !problem && isDraining(pods, now),
  };
}

export function judgeStop({ workload, pods }: WorkloadTree, now: number): Rollout {
  const { replicas } = (workload as V1Deployment).status ?? {};
  const stopped = isObserved(workload) && pods.length === 0 && !replicas;
  return stopped
    ? { phase: 'ready', instances: '' }
    : { phase: 'moving', progress: 1 / (1 + pods.length), draining: isDraining(pods, now) };
}

/** A pod's `deletionTimestamp` is the end of its grace period. */
const isDraining = (pods: V1Pod[], now: number): boolean =>
  pods.some(({ metadata }) => +new Date(metadata?.deletionTimestamp ?? 0) > now);

/**
 * The pods that hold a rollout up.
 * A StatefulSet waits for ever on a broken pod, also once the template that broke it is gone.
 * On the way forward, an old pod that fails a probe for a moment is not taken for broken.
 */
export function blockingPods(
  tree: WorkloadTree,
  { goingBack, now }: { goingBack: boolean; now: number },
): V1Pod[] {
  const { workload, pods, newPods, stalling } = tree;
  if (!isObserved(workload)) return [];
  if (stalling.length > 0) return stalling;
  const isBroken = (pod: V1Pod): boolean =>
    !isReady(pod) &&
    (goingBack ||
      problemOf(pod, [], now)?.permanent === true ||
      now - unreadySince(pod) >= BROKEN_AFTER_MS);
  return pods
    .filter((pod) => !newPods.includes(pod) && !isLeaving(pod))
    .filter((pod) => rulesOf(workload).waitsOn(workload, pod) && isBroken(pod));
}

const unreadySince = (pod: V1Pod): number =>
  +new Date(conditionOf(pod, 'Ready')?.lastTransitionTime ?? createdAt(pod));

const runOf = (pod: V1Pod): string =>
  [pod.metadata?.uid, ...statusesOf(pod).map(({ restartCount }) => restartCount)].join(' ');
