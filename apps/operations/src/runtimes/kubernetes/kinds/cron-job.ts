import type { V1CronJob } from '@kubernetes/client-node';
import { childrenOf } from '../workload/children.js';
import { createdAt, nameOf } from '../workload/metadata.js';
import { runsOf } from '../workload/runs.js';
import type { WorkloadRules } from './rules.js';

/** A CronJob has no rollout, and no pod between its runs. It is judged by its runs: see `health/runs.ts`. */
export const cronJob: WorkloadRules<V1CronJob, 'jobs'> = {
  history: 'jobs',
  revisionOf: (job) => ({
    name: nameOf(job),
    number: +createdAt(job),
    template: job.spec?.template ?? {},
    at: createdAt(job),
  }),
  revisionNameOf: () => undefined,
  hasRollouts: false,
  // Each of its Jobs has a selector of its own.
  selectorOf: () => undefined,
  conditionsOf: () => [],
  isObserved: () => true,
  runsOf: (workload, pods, contents) => runsOf(childrenOf(workload, contents('jobs')), pods),
  wantedPods: () => 0,
  updatedPods: () => 0,
  isStopped: ({ spec }) => spec?.suspend === true,
  setStopped({ spec }, stopped) {
    if (spec) spec.suspend = stopped;
  },
  latestPods: (_workload, pods) => pods,
  isRolledOut: () => true,
  reportsRefusedPods: false,
  isPaused: () => false,
  updatesOnDelete: () => false,
  heldBackPods: () => 0,
  waitsOn: () => false,
  stallsOnEndedPods: () => false,
};
