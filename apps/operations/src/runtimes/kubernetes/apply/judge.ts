import type { V1Pod } from '@kubernetes/client-node';
import { type App, sentences } from '#domain';
import { PermanentError, type Rollout } from '../../runtime.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { blockingPods, judgeRollout, judgeStop } from '../health/rollout.js';
import { createdAt } from '../workload/metadata.js';
import { isLeaving, type WorkloadTree } from '../workload/tree.js';
import { templateOf, unprobedIn } from '../workload/workload.js';
import { stateOf } from './object-writes.js';
import type { RepairStep } from './repair-steps.js';
import { overwrittenIn, undoneIn } from './undone.js';

const NOT_YET: Rollout = { phase: 'moving', progress: 0 };

/** How far the app's open job has come, once the watch shows its patch. */
export function judgeJob(
  app: App,
  tree: WorkloadTree,
  steps: RepairStep[],
  contents: Contents,
): Rollout {
  const states = steps.map((step) => stateOf(step, contents));
  const objectIn = (state: (typeof states)[number]): string | undefined =>
    steps[states.indexOf(state)]?.object;
  const [undone, superseded] = [objectIn('undone'), objectIn('superseded')];
  const fault = undone
    ? `Something else has overwritten Belay's change to ${undone}.`
    : undoneIn(tree.workload, app);
  if (fault) throw new PermanentError(fault);

  const evicted = app.job?.repair?.evicts?.uid;
  const isToBeEvicted = tree.pods.some((pod) => pod.metadata?.uid === evicted && !isLeaving(pod));
  if (states.includes('awaited') || isToBeEvicted) return NOT_YET;
  if (tree.runs)
    return { phase: 'ready', instances: '', settleSeconds: 0, note: noteOnRuns(app, tree) };
  if (app.state !== 'running') return judgeStop(tree, Date.now());

  const rollout = {
    ...judgeRollout(tree, Date.now()),
    applyAgain: blockingPodsOf(app, tree).length > 0,
  };
  if (rollout.phase !== 'ready') return rollout;
  const stands = superseded ?? overwrittenIn(tree.workload, app);
  const note = sentences(
    rollout.note,
    stands && `Somebody has changed ${stands} again since, and that stands.`,
  );
  return { ...rollout, ...settlingOf(app, tree), note };
}

/** A CronJob has no rollout to wait for, so its job ends once it is written. */
function noteOnRuns({ state, job }: App, { pods }: WorkloadTree): string | undefined {
  if (state !== 'running') return pods.length > 0 ? 'The run that has begun goes on.' : undefined;
  return job?.kind === 'start' ? undefined : 'No run has tried the change yet: the next one will.';
}

/** For a repair that only has to be written back. */
export const judgeTakingBack = (steps: RepairStep[], contents: Contents): Rollout =>
  steps.some((step) => stateOf(step, contents) === 'awaited')
    ? NOT_YET
    : { phase: 'ready', instances: '', settleSeconds: 0 };

export const blockingPodsOf = ({ job }: App, tree: WorkloadTree): V1Pod[] =>
  blockingPods(tree, { goingBack: job?.endsAs !== undefined, now: Date.now() });

/** With no readiness probe, only time shows that a new container works. */
function settlingOf(
  { runtime, job }: App,
  { workload, newPods }: WorkloadTree,
): { settleSeconds?: number } {
  if (runtime.kind !== 'kubernetes' || unprobedIn(templateOf(workload)).length === 0) return {};
  const provedBefore = Date.parse(job?.createdAt ?? '') - runtime.unprobedSettleSeconds * 1000;
  return newPods.some((pod) => +createdAt(pod) >= provedBefore)
    ? { settleSeconds: runtime.unprobedSettleSeconds }
    : {};
}
