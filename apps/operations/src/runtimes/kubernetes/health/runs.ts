import type { V1CronJob, V1Pod } from '@kubernetes/client-node';
import type { Health } from '#contracts';
import { timeInWords } from '#domain';
import type { RawCause } from '../../runtime.js';
import { createdAt, nameOf } from '../workload/metadata.js';
import { endOf, type Run } from '../workload/runs.js';
import type { WorkloadTree } from '../workload/tree.js';
import { warningsAbout } from '../workload/warnings.js';
import { refusalIn } from './missing-pods.js';
import type { PodProblem } from './pod-problems.js';

// A CronJob is as well as its last run that has ended, and the runs that are under way.

/** When its last good run began, in epoch milliseconds, or 0. The status remembers one whose Job is no longer kept. */
export function lastSuccessOf({ workload, runs = [] }: WorkloadTree): number {
  const kept = runs.findLast(({ outcome }) => outcome === 'succeeded');
  const { lastScheduleTime = 0, lastSuccessfulTime = 0 } = (workload as V1CronJob).status ?? {};
  const [scheduled, succeeded] = [+new Date(lastScheduleTime), +new Date(lastSuccessfulTime)];
  const isKept = kept && +new Date(kept.job.status?.completionTime ?? 0) >= succeeded;
  return isKept ? +createdAt(kept.job) : Math.min(scheduled || succeeded, succeeded);
}

export function lastFailure(tree: WorkloadTree): Run | undefined {
  const last = tree.runs?.findLast(({ outcome }) => outcome !== undefined);
  return last?.outcome === 'failed' && +createdAt(last.job) >= lastSuccessOf(tree)
    ? last
    : undefined;
}

/** The runs that have not ended. A stuck run stays for ever, so it is ignored once a later one has succeeded. */
const underWay = (tree: WorkloadTree): Run[] =>
  (tree.runs ?? []).filter(
    ({ job, outcome }) => !outcome && +createdAt(job) >= lastSuccessOf(tree),
  );

/** When a run was due that is over, is no longer kept, and is not known to have succeeded. */
function lostRunOf({ workload, runs = [] }: WorkloadTree): number | undefined {
  const {
    lastScheduleTime = 0,
    lastSuccessfulTime = 0,
    active = [],
  } = (workload as V1CronJob).status ?? {};
  const at = +new Date(lastScheduleTime);
  const isKnown =
    active.length > 0 ||
    +new Date(lastSuccessfulTime) >= at ||
    runs.some(({ job }) => +createdAt(job) >= at);
  return isKnown ? undefined : at;
}

/** The runs that say how it is doing, oldest first. */
export const runsToJudge = (tree: WorkloadTree): Run[] =>
  [lastFailure(tree) ?? [], underWay(tree)].flat();

/** What would be a crash in any other pod is how a run fails. */
export function asRunProblem(pod: V1Pod, problem: PodProblem | undefined): PodProblem | undefined {
  const { reason, message: detail = '' } = pod.status ?? {};
  if (reason === 'Evicted')
    return { cause: { kind: 'evicted', statement: `${nameOf(pod)} was evicted.`, detail } };
  // A run may take its time, in an init container too, and it need never be ready.
  if (problem?.usualAtStart && problem.container !== undefined) return undefined;
  return problem?.cause.kind === 'crash-loop'
    ? { ...problem, cause: { ...problem.cause, kind: 'run-failed' } }
    : problem;
}

/** A run with no pod may have been refused one, which only an event says. */
export const lacksPods = (tree: WorkloadTree): boolean =>
  underWay(tree).some(({ pods }) => pods.length === 0);

/** What is wrong where no pod is there to say it. A Job deletes its pods when its deadline has passed. */
export function podlessFault(tree: WorkloadTree): RawCause | undefined {
  const refusal = underWay(tree)
    .filter(({ pods }) => pods.length === 0)
    .flatMap(({ job }) => warningsAbout(job, tree.warnings))
    .findLast(({ reason }) => reason === 'FailedCreate');
  if (refusal) return refusalIn(refusal);
  const lostAt = lostRunOf(tree);
  if (lostAt !== undefined) {
    const statement = `The run of ${timeInWords(lostAt)} is no longer kept, and the CronJob has recorded no success since.`;
    return { kind: 'run-failed', statement, detail: '' };
  }
  const { job } = lastFailure(tree) ?? {};
  if (!job) return undefined;
  const { reason = 'Failed', message: detail = '' } = endOf(job) ?? {};
  return { kind: 'run-failed', statement: `The run ${nameOf(job)} has failed: ${reason}.`, detail };
}

/** @param problem the worst among the pods of the telling runs */
export function judgeRuns(
  tree: WorkloadTree,
  problem: PodProblem | undefined,
): { health: Health; cause?: RawCause } {
  const cause = problem?.cause ?? podlessFault(tree);
  if (!cause) return { health: lastSuccessOf(tree) > 0 ? 'healthy' : 'unknown' };
  // A Job tries again, so one pod that fails is not yet the end of its run.
  const hasFailed = lastFailure(tree) ?? lostRunOf(tree) ?? problem?.permanent;
  return { health: hasFailed ? 'down' : 'degraded', cause };
}
