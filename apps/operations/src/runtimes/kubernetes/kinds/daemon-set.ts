import type { V1DaemonSet } from '@kubernetes/client-node';
import { childrenOf } from '../workload/children.js';
import { hashOf, revisionOf } from './controller-revisions.js';
import { longRunning } from './long-running.js';
import type { WorkloadRules } from './rules.js';

const wantedPods = ({ status }: V1DaemonSet): number => status?.desiredNumberScheduled ?? 0;

const updatedPods = ({ status }: V1DaemonSet): number => status?.updatedNumberScheduled ?? 0;

export const daemonSet: WorkloadRules<V1DaemonSet, 'controllerrevisions'> = {
  history: 'controllerrevisions',
  revisionOf,
  revisionNameOf: (pod) => `${pod.metadata?.ownerReferences?.[0]?.name}-${hashOf(pod)}`,
  ...longRunning,
  wantedPods,
  updatedPods,
  isStopped: () => false,
  // The rules refuse a DaemonSet's stop.
  setStopped: () => undefined,
  latestPods(workload, pods, contents) {
    const [latest] = childrenOf(workload, contents('controllerrevisions')).toSorted(
      (one, other) => other.revision - one.revision,
    );
    return latest ? pods.filter((pod) => hashOf(pod) === hashOf(latest)) : [];
  },
  isRolledOut: (workload) =>
    Math.min(updatedPods(workload), workload.status?.numberAvailable ?? 0) >= wantedPods(workload),
  reportsRefusedPods: false,
  isPaused: () => false,
  updatesOnDelete: ({ spec }) => spec?.updateStrategy?.type === 'OnDelete',
  heldBackPods: () => 0,
  // Its controller replaces an old pod that is not ready before any other.
  waitsOn: () => false,
  stallsOnEndedPods: () => false,
};
