import type { V1Pod, V1StatefulSet } from '@kubernetes/client-node';
import { createdAt, nameOf } from '../workload/metadata.js';
import type { WorkloadRules } from './rules.js';

const wantedPods = ({ spec }: V1StatefulSet): number => spec?.replicas ?? 1;

const partitionOf = ({ spec }: V1StatefulSet): number =>
  spec?.updateStrategy?.rollingUpdate?.partition ?? 0;

const revisionNameOf = ({ metadata }: V1Pod): string | undefined =>
  metadata?.labels?.['controller-revision-hash'];

export const statefulSet: WorkloadRules<V1StatefulSet, 'controllerrevisions'> = {
  history: 'controllerrevisions',
  revisionOf: (kept) => ({
    name: nameOf(kept),
    number: kept.revision,
    template: (kept.data as V1StatefulSet | undefined)?.spec?.template ?? {},
    at: createdAt(kept),
  }),
  revisionNameOf,
  wantedPods,
  latestPods: ({ status }, pods) =>
    pods.filter((pod) => revisionNameOf(pod) === status?.updateRevision),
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
