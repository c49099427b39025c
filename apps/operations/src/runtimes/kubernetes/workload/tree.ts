import type {
  V1ControllerRevision,
  V1Pod,
  V1PodTemplateSpec,
  V1ReplicaSet,
} from '@kubernetes/client-node';
import type { Contents } from '../cluster/namespace-cache.js';
import { childrenOf } from './children.js';
import { annotationsOf, createdAt, findWorkload, nameOf, type Workload } from './workload.js';

const REVISION = 'deployment.kubernetes.io/revision';

export interface Revision {
  number: number;
  template: V1PodTemplateSpec;
  at: Date;
}

/** A workload with all that it has made. */
export interface WorkloadTree {
  workload: Workload;
  /** Oldest first. */
  revisions: Revision[];
  /** All that have not ended, those on their way out too. Oldest first. */
  pods: V1Pod[];
  /** Those of the latest template that the controller has seen, and that are to stay. */
  newPods: V1Pod[];
}

export const isLeaving = ({ metadata }: V1Pod): boolean => Boolean(metadata?.deletionTimestamp);

export function treeIn(contents: Contents, reference: string): WorkloadTree | undefined {
  const workload = findWorkload(contents, reference);
  if (!workload) return undefined;
  const sets = childrenOf(workload, contents('replicasets'));
  const pods = [workload, ...sets]
    .flatMap((owner) => childrenOf(owner, contents('pods')))
    .filter(({ status }) => status?.phase !== 'Failed' && status?.phase !== 'Succeeded')
    .sort((one, other) => +createdAt(one) - +createdAt(other));

  const latest = sets.find(
    (set) => annotationsOf(set)[REVISION] === annotationsOf(workload)[REVISION],
  );
  const isNew = (pod: V1Pod): boolean =>
    workload.kind === 'Deployment'
      ? latest !== undefined && childrenOf(latest, contents('pods')).includes(pod)
      : pod.metadata?.labels?.['controller-revision-hash'] === workload.status?.updateRevision;
  return {
    workload,
    revisions: revisionsOf(workload, contents('replicasets'), contents('controllerrevisions')),
    pods,
    newPods: pods.filter((pod) => isNew(pod) && !isLeaving(pod)),
  };
}

export function revisionsOf(
  workload: Workload,
  sets: V1ReplicaSet[],
  controllerRevisions: V1ControllerRevision[],
): Revision[] {
  return [
    ...childrenOf(workload, sets).map((set) => ({
      number: Number(annotationsOf(set)[REVISION] ?? 0),
      template: set.spec?.template ?? {},
      at: createdAt(set),
    })),
    ...childrenOf(workload, controllerRevisions).map((kept) => ({
      number: kept.revision,
      template: (kept.data as Partial<Workload> | undefined)?.spec?.template ?? {},
      at: createdAt(kept),
    })),
  ].sort((one, other) => one.number - other.number);
}

/** How many of a StatefulSet's pods are held back from new templates. */
export const partitionOf = (workload: Workload): number =>
  workload.kind === 'StatefulSet'
    ? (workload.spec?.updateStrategy?.rollingUpdate?.partition ?? 0)
    : 0;

export function isHeldBack(workload: Workload, pod: V1Pod): boolean {
  if (workload.kind !== 'StatefulSet') return false;
  const ordinal = Number(nameOf(pod).split('-').at(-1)) - (workload.spec?.ordinals?.start ?? 0);
  return ordinal < partitionOf(workload);
}
