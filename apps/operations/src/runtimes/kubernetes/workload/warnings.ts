import type { CoreV1Event, KubernetesObject } from '@kubernetes/client-node';
import { createdAt, nameOf } from './metadata.js';
import { visiblePods, type WorkloadTree } from './tree.js';

export const lastSeen = (event: CoreV1Event): number =>
  +new Date(
    event.series?.lastObservedTime ?? event.lastTimestamp ?? event.eventTime ?? createdAt(event),
  );

export const warningsAbout = (object: KubernetesObject, warnings: CoreV1Event[]): CoreV1Event[] =>
  warnings.filter(({ involvedObject }) => involvedObject.uid === object.metadata?.uid);

/** @param all the warnings of the namespace */
export function withWarnings(tree: WorkloadTree, all: CoreV1Event[]): WorkloadTree {
  const { workload, evicted, revisions, runs = [] } = tree;
  const uids = new Set(
    [workload, ...runs.map(({ job }) => job), ...visiblePods(tree), ...evicted].map(
      ({ metadata }) => metadata?.uid,
    ),
  );
  const isOwn = ({ involvedObject: { uid, kind, name = '' }, reason }: CoreV1Event): boolean =>
    uids.has(uid) ||
    (kind === 'ReplicaSet' && revisions.some((revision) => revision.name === name)) ||
    // A StatefulSet deletes an evicted pod at once, so only its name tells whose it was.
    (reason === 'Evicted' &&
      workload.kind === 'StatefulSet' &&
      name.replace(/-\d+$/, '') === nameOf(workload));
  const warnings = all.filter(isOwn).sort((one, other) => lastSeen(one) - lastSeen(other));
  return { ...tree, warnings };
}
