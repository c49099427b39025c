import type { V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import type { Observed } from '../../runtime.js';
import { isLeaving, type WorkloadTree } from '../workload/tree.js';
import { createdAt, nameOf } from '../workload/metadata.js';
import { replicasOf } from '../workload/workload.js';
import { creationFault } from './rollout.js';
import { crashOf, isReady, type PodProblem, problemOf, worst } from './pod-problems.js';

const STARTING_MS = 10_000;

export interface Moment {
  now: number;
  settleSeconds: number;
}

export function judgeHealth(
  tree: WorkloadTree,
  moment: Moment,
): Pick<Observed, 'health' | 'cause'> {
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

/** In how many milliseconds the same pods may be judged differently, if ever. */
export function nextJudgementIn({ pods }: WorkloadTree, moment: Moment): number | undefined {
  const waits = pods
    .flatMap((pod) => [
      startedBy(pod),
      ...(pod.status?.containerStatuses ?? [])
        .filter((status) => crashOf(status, ''))
        .map((status) => settledBy(status, moment)),
    ])
    .map((time) => time - moment.now)
    .filter((wait) => wait > 0);
  return waits.length > 0 ? Math.min(...waits) : undefined;
}

const startedBy = (pod: V1Pod): number => +createdAt(pod) + STARTING_MS;

const isYoung = (pod: V1Pod, { now }: Moment): boolean => now < startedBy(pod);

/** Kubernetes rounds its times down to the second, so one is added. */
const settledBy = ({ state }: V1ContainerStatus, { settleSeconds }: Moment): number =>
  +new Date(state?.running?.startedAt ?? 0) + (settleSeconds + 1) * 1000;

/** With no readiness probe, a container counts as ready between any two crashes. */
function relapseOf(pod: V1Pod, moment: Moment): PodProblem | undefined {
  return worst(
    (pod.status?.containerStatuses ?? []).map((status) => {
      const cause = crashOf(status, `Container ${status.name} of ${nameOf(pod)}`);
      const justBack = moment.now < settledBy(status, moment);
      return cause && justBack ? { cause, permanent: false, container: status.name } : undefined;
    }),
  );
}
