import type { V1Pod } from '@kubernetes/client-node';
import type { Instance } from '../../inspector.js';
import { rulesOf } from '../kinds/index.js';
import { createdAt, nameOf } from '../workload/metadata.js';
import { conditionOf, isReady, runningSince, statusesOf } from '../workload/pods.js';
import { hasEnded, isLeaving, visiblePods, type WorkloadTree } from '../workload/tree.js';

/** Those that are not ready first, then the newest, and last those that are on their way out or have ended. */
export function instancesOf(tree: WorkloadTree, container: string): Instance[] {
  const rank = (pod: V1Pod): number => (isLeaving(pod) || hasEnded(pod) ? 2 : Number(isReady(pod)));
  return visiblePods(tree)
    .toReversed()
    .sort((one, other) => rank(one) - rank(other))
    .map((pod) => instanceOf(pod, tree, container));
}

function instanceOf(
  pod: V1Pod,
  { workload, revisions, newPods }: WorkloadTree,
  container: string,
): Instance {
  const statuses = statusesOf(pod);
  const own = statuses.find(({ name }) => name === container);
  const exit = statuses
    .flatMap(({ state, lastState }) => (hasEnded(pod) ? state : lastState)?.terminated ?? [])
    .sort((one, other) => +new Date(one.finishedAt ?? 0) - +new Date(other.finishedAt ?? 0))
    .at(-1);
  const revision = revisions.find(({ name }) => name === rulesOf(workload).revisionNameOf(pod));
  return {
    name: nameOf(pod),
    ready: isReady(pod),
    restarts: statuses.reduce((sum, { restartCount }) => sum + restartCount, 0),
    node: pod.spec?.nodeName,
    revision: revision && String(revision.number),
    outdated: newPods.includes(pod) || hasEnded(pod) ? undefined : true,
    ended: hasEnded(pod) || undefined,
    lastExit: exit && {
      code: exit.exitCode,
      reason: exit.reason ?? 'Error',
      // Kubernetes writes a time that it does not know as null, whatever the client's types say.
      at: exit.finishedAt ? new Date(exit.finishedAt).toISOString() : undefined,
    },
    createdAt: +createdAt(pod),
    sidecars: statuses
      .filter((each) => each !== own && each.state?.running)
      .map(({ name }) => name),
    runningSince: own && runningSince(own),
    readySince: isReady(pod)
      ? +new Date(conditionOf(pod, 'Ready')?.lastTransitionTime ?? 0)
      : undefined,
  };
}
