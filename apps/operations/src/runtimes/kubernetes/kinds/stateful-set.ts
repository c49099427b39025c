import type { V1StatefulSet } from '@kubernetes/client-node';
import { createdAt, nameOf } from '../workload/metadata.js';
import type { WorkloadRules } from './rules.js';

const wantedPods = ({ spec }: V1StatefulSet): number => spec?.replicas ?? 1;

const partitionOf = ({ spec }: V1StatefulSet): number =>
  spec?.updateStrategy?.rollingUpdate?.partition ?? 0;

export const statefulSet: WorkloadRules<V1StatefulSet, 'controllerrevisions'> = {
  history: 'controllerrevisions',
  revisionOf: (kept) => ({
    number: kept.revision,
    template: (kept.data as V1StatefulSet | undefined)?.spec?.template ?? {},
    at: createdAt(kept),
  }),
  wantedPods,
  latestPods: ({ status }, pods) =>
    pods.filter(
      ({ metadata }) => metadata?.labels?.['controller-revision-hash'] === status?.updateRevision,
    ),
  isRolledOut(workload) {
    const { readyReplicas = 0, updatedReplicas = 0 } = workload.status ?? {};
    const wanted = wantedPods(workload);
    return readyReplicas >= wanted && updatedReplicas >= wanted - partitionOf(workload);
  },
  isPaused: () => false,
  updatesOnDelete: ({ spec }) => spec?.updateStrategy?.type === 'OnDelete',
  heldBackPods: partitionOf,
  waitsOn(workload, pod) {
    const ordinal = Number(nameOf(pod).split('-').at(-1)) - (workload.spec?.ordinals?.start ?? 0);
    return ordinal >= partitionOf(workload);
  },
};
