import type { KubernetesObject, V1Deployment } from '@kubernetes/client-node';
import { childrenOf } from '../workload/children.js';
import { annotationsOf, createdAt, nameOf } from '../workload/metadata.js';
import { longRunning } from './long-running.js';
import { replicated, wantedPods } from './replicated.js';
import type { WorkloadRules } from './rules.js';

const revisionNumberOf = (object: KubernetesObject): string | undefined =>
  annotationsOf(object)['deployment.kubernetes.io/revision'];

export const deployment: WorkloadRules<V1Deployment, 'replicasets'> = {
  history: 'replicasets',
  revisionOf: (set) => ({
    name: nameOf(set),
    number: Number(revisionNumberOf(set) ?? 0),
    template: set.spec?.template ?? {},
    at: createdAt(set),
  }),
  revisionNameOf: ({ metadata }) => metadata?.ownerReferences?.[0]?.name,
  ...longRunning,
  ...replicated,
  latestPods(workload, pods, contents) {
    const latest = childrenOf(workload, contents('replicasets')).find(
      (set) => revisionNumberOf(set) === revisionNumberOf(workload),
    );
    return latest ? childrenOf(latest, pods) : [];
  },
  // `ProgressDeadlineExceeded` is ignored. It may be left over from an earlier rollout, and a job
  // has a deadline of its own.
  isRolledOut(workload) {
    const { replicas = 0, updatedReplicas = 0, availableReplicas = 0 } = workload.status ?? {};
    return (
      updatedReplicas >= wantedPods(workload) &&
      replicas <= updatedReplicas &&
      availableReplicas >= updatedReplicas
    );
  },
  reportsRefusedPods: true,
  isPaused: ({ spec }) => spec?.paused === true,
  updatesOnDelete: () => false,
  heldBackPods: () => 0,
  waitsOn: () => false,
  // Under `Recreate` the controller goes on when the last pod is deleted, and it counts evicted ones
  // too: https://github.com/kubernetes/kubernetes/issues/128798.
  stallsOnEndedPods: (workload, contents) =>
    workload.spec?.strategy?.type === 'Recreate' &&
    wantedPods(workload) > 0 &&
    childrenOf(workload, contents('replicasets')).every(({ spec }) => spec?.replicas === 0),
};
