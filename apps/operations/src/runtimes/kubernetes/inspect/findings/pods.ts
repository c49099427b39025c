import type { V1Pod } from '@kubernetes/client-node';
import { namesInWords, type RawFinding, sameData, sentences, timeInWords } from '#domain';
import type { RawCause } from '../../../runtime.js';
import { crashIsOverAt, crashOf, RESTARTS_IN_A_LOOP } from '../../health/crashes.js';
import { judgeHealth, lastingProblemOf, podsToJudge } from '../../health/health.js';
import { creationFault, NO_NODE, recentEviction } from '../../health/missing-pods.js';
import type { PodProblem } from '../../health/pod-problems.js';
import { isRolledOut } from '../../health/rollout.js';
import { podlessFault, runsToJudge } from '../../health/runs.js';
import { createdAt, nameOf } from '../../workload/metadata.js';
import { containerNamed, isReady } from '../../workload/pods.js';
import { isLeaving, type WorkloadTree } from '../../workload/tree.js';
import { conditionsOf, replicasOf, templateOf } from '../../workload/workload.js';
import { withoutOthersPods } from '../words.js';
import type { Facts, Rule } from './facts.js';
import { missingConfig, OBSTACLES } from './obstacles.js';

const OVERDUE_MS = 30_000;
const LEAST_CALM_MS = 60_000;

/** @param pods those that have the cause, the one that it was read from first */
function findingOf(
  cause: RawCause,
  facts: Facts,
  pods: V1Pod[] = [],
  container?: string,
): RawFinding {
  const [pod, ...others] = pods;
  const subject = {
    spec: (pod ?? templateOf(facts.tree.workload)).spec,
    container: pod && containerNamed(pod, container),
    message: cause.detail,
  };
  const { statement, ...obstacle } = OBSTACLES[cause.kind]?.(subject, facts) ?? {};
  return {
    ...obstacle,
    cause: cause.kind,
    exitCode: cause.exitCode,
    statement: sentences(
      cause.statement,
      statement,
      others.length > 0 && `The same holds for ${namesInWords(others.map(nameOf), 2)}.`,
      facts.tree.runs ? runsInWords(facts.tree) : rolloutInWords(facts.tree, pods),
    ),
    quotes: [withoutOthersPods(cause.detail)],
    instances: pods.map(nameOf),
    container,
  };
}

function rolloutInWords({ pods, newPods }: WorkloadTree, failing: V1Pod[]): string | false {
  if (!failing.every((pod) => newPods.includes(pod))) {
    return (
      !failing.some((pod) => newPods.includes(pod)) &&
      'It has an older template, and not the latest.'
    );
  }
  const serving = pods.filter((pod) => !newPods.includes(pod) && !isLeaving(pod) && isReady(pod));
  return (
    serving.length > 0 &&
    `The rollout is half done: old pods still serve (${serving.length}), and new ones fail.`
  );
}

/** A run that is stuck stays until somebody deletes its Job, also once its cause is mended. */
function runsInWords(tree: WorkloadTree): string | false {
  const { job, outcome } = runsToJudge(tree).at(-1) ?? {};
  return (
    job !== undefined &&
    !sameData(job.spec?.template.spec, templateOf(tree.workload).spec) &&
    `The run ${nameOf(job)} has an earlier template. ${outcome ? 'The next run tries the present one.' : 'It stays until a person deletes that Job.'}`
  );
}

/** It is ready just now, and has not yet run for much longer than it did before its last crash. */
function flappingOf(pod: V1Pod, { tree, moment }: Facts): PodProblem | undefined {
  const status = pod.status?.containerStatuses?.find(
    (each) =>
      each.restartCount >= RESTARTS_IN_A_LOOP && each.ready && moment.now < crashIsOverAt(each, 0),
  );
  const cause = status && crashOf(pod, status, tree.warnings);
  return cause && { cause, container: status.name };
}

/** One for each cause among the pods, the newest pod's first. */
export const failingPods: Rule = (facts) => {
  const { tree, moment } = facts;
  const problems = podsToJudge(tree)
    .toReversed()
    .flatMap((pod) => {
      const problem = lastingProblemOf(pod, tree, moment) ?? flappingOf(pod, facts);
      return problem ? [{ pod, ...problem }] : [];
    });
  return problems
    .filter(
      ({ cause }, index) => problems.findIndex((each) => each.cause.kind === cause.kind) === index,
    )
    .map(({ cause, container }) => {
      const pods = problems.filter((each) => each.cause.kind === cause.kind).map(({ pod }) => pod);
      return findingOf(cause, facts, pods, container);
    });
};

/** What is wrong where there is no pod to show it. */
export const missingPods: Rule = (facts) => {
  const { tree, moment } = facts;
  const { cause: judged } = judgeHealth(tree, moment);
  const ofRuns = tree.runs && failingPods(facts).length === 0 ? podlessFault(tree) : undefined;
  const cause = judged === NO_NODE ? judged : (creationFault(tree) ?? ofRuns);
  return cause ? [findingOf(cause, facts)] : [];
};

/** An eviction is over once a replacement has lived twice as long as the evicted pod did. */
export const evictions: Rule = (facts) => {
  const { tree, moment } = facts;
  const eviction = recentEviction(tree, moment.now);
  if (!eviction || tree.runs) return [];
  const isWhole = tree.pods.filter(isReady).length >= replicasOf(tree.workload);
  const youngest = Math.max(...tree.pods.map((pod) => +createdAt(pod)));
  const isOver = isWhole && moment.now - youngest > Math.max(2 * eviction.livedMs, LEAST_CALM_MS);
  return isOver ? [] : [findingOf(eviction.cause, facts)];
};

/** Pods that run do not miss a Secret or a ConfigMap at once. It explains much if they are not well. */
export const deletedConfig: Rule = (facts) => {
  const { tree, current, moment } = facts;
  const missing = missingConfig(templateOf(tree.workload).spec, current);
  const { health, cause } = judgeHealth(tree, moment);
  const isSaid = failingPods(facts).some((finding) => finding.cause === 'missing-config');
  return missing && !isSaid && (cause || health === 'down')
    ? [{ cause: 'missing-config', ...missing }]
    : [];
};

/** With `Recreate`, and in a StatefulSet, a pod that does not go keeps its replacement from coming. */
export const stuckPods: Rule = ({ tree: { workload, pods }, moment }) => {
  const stuck = pods.find(
    ({ metadata }) =>
      moment.now - +new Date(metadata?.deletionTimestamp ?? moment.now) > OVERDUE_MS,
  );
  if (!stuck || pods.filter((pod) => !isLeaving(pod)).length >= replicasOf(workload)) return [];
  const { deletionTimestamp = 0, finalizers = [] } = stuck.metadata ?? {};
  const statement = sentences(
    `${nameOf(stuck)} should have ended at ${timeInWords(+new Date(deletionTimestamp))}, and is not replaced until it has.`,
    finalizers.length > 0
      ? `It has the finalizer ${namesInWords(finalizers)}.`
      : `It is on the node ${stuck.spec?.nodeName}.`,
  );
  return [{ cause: 'deadline', statement, instances: [nameOf(stuck)] }];
};

/** Reported only if no other cause is known: the condition may be left over from an earlier rollout. */
export const stalledRollout: Rule = ({ tree, moment }) => {
  const condition = conditionsOf(tree.workload).find(
    ({ reason }) => reason === 'ProgressDeadlineExceeded',
  );
  const { health, cause } = judgeHealth(tree, moment);
  if (!condition || cause || health === 'unknown' || isRolledOut(tree.workload)) return [];
  const statement = `Its rollout has stalled, with ${tree.newPods.length} of ${tree.pods.length} pods new.`;
  return [{ cause: 'deadline', statement, quotes: [condition.message ?? ''] }];
};
