import type { V1Pod } from '@kubernetes/client-node';
import type { Inspection } from '../../runtime.js';
import { isLeaving, type WorkloadTree } from '../workload/tree.js';
import { createdAt, nameOf, replicasOf } from '../workload/workload.js';
import { creationFault } from './rollout.js';
import { crashOf, isReady, type PodProblem, problemOf, worst } from './pod-problems.js';

const STARTING_MS = 10_000;

export interface Moment {
  now: number;
  settleSeconds: number;
}

export function judgeHealth(tree: WorkloadTree, moment: Moment): Omit<Inspection, 'domains'> {
  const { workload } = tree;
  if (replicasOf(workload) === 0) return { health: 'down' };
  const pods = tree.pods.filter((pod) => !isLeaving(pod));
  const serving = pods.filter((pod) => isReady(pod) && !relapseOf(pod, moment));
  const cause =
    worst(pods.map((pod) => lastingProblemOf(pod, moment)))?.cause ?? creationFault(workload);

  if (serving.length >= replicasOf(workload) && !cause) return { health: 'healthy' };
  if (serving.length > 0) return { health: 'degraded', cause };
  const starting = !cause && pods.every((pod) => isYoung(pod, moment));
  return starting ? { health: 'unknown' } : { health: 'down', cause };
}

/** A pod's problem, once it has had its time to start. */
export function lastingProblemOf(pod: V1Pod, moment: Moment): PodProblem | undefined {
  const problem = problemOf(pod) ?? relapseOf(pod, moment);
  return problem?.cause.kind === 'health-check' && isYoung(pod, moment) ? undefined : problem;
}

const isYoung = (pod: V1Pod, { now }: Moment): boolean => now - +createdAt(pod) < STARTING_MS;

/** With no readiness probe, a container counts as ready between any two crashes. */
function relapseOf(pod: V1Pod, { now, settleSeconds }: Moment): PodProblem | undefined {
  return worst(
    (pod.status?.containerStatuses ?? []).map((status) => {
      // Kubernetes rounds its times down to the second.
      const upFor = now - +new Date(status.state?.running?.startedAt ?? 0) - 1000;
      const cause = crashOf(status, `Container ${status.name} of ${nameOf(pod)}`);
      const justBack = upFor < settleSeconds * 1000;
      return cause && justBack ? { cause, permanent: false, container: status.name } : undefined;
    }),
  );
}
