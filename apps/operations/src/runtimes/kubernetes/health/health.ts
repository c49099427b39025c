import type { V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import type { Observed } from '../../runtime.js';
import { createdAt } from '../workload/metadata.js';
import { containerNamed, isReady, runningSince, statusesOf } from '../workload/pods.js';
import { isLeaving, type WorkloadTree } from '../workload/tree.js';
import { isStopped, replicasOf } from '../workload/workload.js';
import { crashIsOverAt, crashOf } from './crashes.js';
import { creationFault, mayBeRefused, NO_NODE, recentEviction } from './missing-pods.js';
import { type PodProblem, problemOf, worst } from './pod-problems.js';
import { isObserved } from './rollout.js';
import { asRunProblem, judgeRuns, lacksPods, runsToJudge } from './runs.js';
import { isBeingCreated, STARTING_MS, startingUntil } from './starting.js';

/** Events are not watched, so this is how soon one that is awaited is found. */
const AWAIT_EVENTS_MS = 3000;

export interface Moment {
  now: number;
  settleSeconds: number;
}

export function judgeHealth(
  tree: WorkloadTree,
  moment: Moment,
): Pick<Observed, 'health' | 'cause'> {
  if (isStopped(tree.workload)) return { health: 'down' };
  if (tree.runs) {
    const problems = podsToJudge(tree).map((pod) => lastingProblemOf(pod, tree, moment));
    return judgeRuns(tree, worst(problems.reverse()));
  }
  const wanted = replicasOf(tree.workload);
  if (wanted === 0)
    return isObserved(tree.workload) ? { health: 'down', cause: NO_NODE } : { health: 'unknown' };
  const pods = podsToJudge(tree);
  const serving = pods.filter((pod) => isReady(pod) && !recentCrashOf(pod, tree, moment));
  const cause =
    worst(pods.map((pod) => lastingProblemOf(pod, tree, moment)))?.cause ??
    creationFault(tree) ??
    (serving.length < wanted ? recentEviction(tree, moment.now)?.cause : undefined);

  if (serving.length >= wanted && !cause) return { health: 'healthy' };
  if (serving.length > 0) return { health: 'degraded', cause };
  const starting = !cause && pods.every((pod) => moment.now < startingUntil(pod));
  return starting ? { health: 'unknown' } : { health: 'down', cause };
}

/** Those whose problems are the workload's, oldest first. */
export const podsToJudge = (tree: WorkloadTree): V1Pod[] =>
  (tree.runs ? runsToJudge(tree).flatMap(({ pods }) => pods) : tree.pods).filter(
    (pod) => !isLeaving(pod),
  );

/** A pod's problem, once it has had its time to start. */
export function lastingProblemOf(
  pod: V1Pod,
  tree: WorkloadTree,
  moment: Moment,
): PodProblem | undefined {
  const problem = problemOf(pod, tree.warnings, moment.now) ?? recentCrashOf(pod, tree, moment);
  const lasting = problem?.usualAtStart && moment.now < startingUntil(pod) ? undefined : problem;
  return tree.runs ? asRunProblem(pod, lasting) : lasting;
}

/** Whether the workload's events could change how it is judged. */
export const needsWarnings = (tree: WorkloadTree, now: number): boolean =>
  awaitsWarnings(tree, now) || tree.pods.some(mayBeKilledByProbe);

const awaitsWarnings = (tree: WorkloadTree, now: number): boolean =>
  mayBeRefused(tree) ||
  lacksPods(tree) ||
  tree.pods.some((pod) => isBeingCreated(pod) && now >= +createdAt(pod) + STARTING_MS);

const mayBeKilledByProbe = (pod: V1Pod): boolean =>
  !isReady(pod) &&
  statusesOf(pod).some(({ name, lastState }) => {
    const { livenessProbe, startupProbe } = containerNamed(pod, name) ?? {};
    return lastState?.terminated && (livenessProbe ?? startupProbe);
  });

/** In how many milliseconds the same pods may be judged differently, if ever. */
export function nextJudgementIn(tree: WorkloadTree, moment: Moment): number | undefined {
  const { now } = moment;
  const times = tree.pods.flatMap((pod) => [
    ...(isReady(pod) ? [] : [+createdAt(pod) + STARTING_MS, startingUntil(pod)]),
    ...statusesOf(pod)
      .filter(({ lastState }) => lastState?.terminated)
      .map((status) =>
        status.ready ? settledBy(status, moment) : crashIsOverAt(status, STARTING_MS),
      ),
  ]);
  if (awaitsWarnings(tree, now) && !judgeHealth(tree, moment).cause)
    times.push(now + AWAIT_EVENTS_MS);
  const soonest = Math.min(...times.filter((time) => time > now));
  return soonest < Infinity ? soonest - now : undefined;
}

/** Kubernetes rounds its times down to the second, so one is added. */
const settledBy = (status: V1ContainerStatus, { settleSeconds }: Moment): number =>
  (runningSince(status) ?? 0) + (settleSeconds + 1) * 1000;

/** With no readiness probe, a container counts as ready between any two crashes. */
function recentCrashOf(
  pod: V1Pod,
  { warnings }: WorkloadTree,
  moment: Moment,
): PodProblem | undefined {
  return worst(
    (pod.status?.containerStatuses ?? []).map((status) => {
      const cause = moment.now < settledBy(status, moment) && crashOf(pod, status, warnings);
      return cause ? { cause, container: status.name } : undefined;
    }),
  );
}
