import type { V1StatefulSet } from '@kubernetes/client-node';
import { nameOf } from '../workload/metadata.js';
import { hashOf, revisionOf } from './controller-revisions.js';
import { longRunning } from './long-running.js';
import { replicated, wantedPods } from './replicated.js';
import type { WorkloadRules } from './rules.js';

const partitionOf = ({ spec }: V1StatefulSet): number =>
  spec?.updateStrategy?.rollingUpdate?.partition ?? 0;

export const statefulSet: WorkloadRules<V1StatefulSet, 'controllerrevisions'> = {
  history: 'controllerrevisions',
  revisionOf,
  revisionNameOf: hashOf,
  ...longRunning,
  ...replicated,
  latestPods: ({ status }, pods) => pods.filter((pod) => hashOf(pod) === status?.updateRevision),
  isRolledOut(workload) {
    const { readyReplicas = 0, updatedReplicas = 0 } = workload.status ?? {};
    const wanted = wantedPods(workload);
    return readyReplicas >= wanted && updatedReplicas >= wanted - partitionOf(workload);
  },
  reportsRefusedPods: false,
  isPaused: () => false,
  updatesOnDelete: ({ spec }) => spec?.updateStrategy?.type === 'OnDelete',
  heldBackPods: partitionOf,
  waitsOn(workload, pod) {
    const ordinal = Number(nameOf(pod).split('-').at(-1)) - (workload.spec?.ordinals?.start ?? 0);
    return ordinal >= partitionOf(workload);
  },
  stallsOnEndedPods: () => false,
};
