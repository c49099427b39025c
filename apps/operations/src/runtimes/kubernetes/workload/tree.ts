import type { CoreV1Event, V1Pod } from '@kubernetes/client-node';
import type { Items } from '../cluster/items.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { rulesOf, type Workload } from '../kinds/index.js';
import type { HistoryPlural, Revision } from '../kinds/rules.js';
import { childrenOf } from './children.js';
import { createdAt } from './metadata.js';
import type { Run } from './runs.js';
import { findWorkload } from './workload.js';

/** A workload with all that it has made. */
export interface WorkloadTree {
  workload: Workload;
  /** Oldest first. */
  revisions: Revision[];
  /** All that have not ended, those on their way out too. Oldest first. */
  pods: V1Pod[];
  /** Those of the latest template that the controller has seen, and that are to stay. */
  newPods: V1Pod[];
  /** Those of the latest template that have been evicted, and not yet removed. */
  evicted: V1Pod[];
  /** Those that have ended, if the controller makes no new pod while they are there. */
  stalling: V1Pod[];
  /** For a CronJob: the Jobs that it has kept, oldest first. */
  runs?: Run[];
  /** The warning events about all these, oldest first. Empty unless they have been asked for. */
  warnings: CoreV1Event[];
}

export const isLeaving = ({ metadata }: V1Pod): boolean => Boolean(metadata?.deletionTimestamp);

export function treeIn(contents: Contents, reference: string): WorkloadTree | undefined {
  const workload = findWorkload(contents, reference);
  if (!workload) return undefined;
  const rules = rulesOf(workload);
  const history = contents(rules.history);
  const all = [workload, ...childrenOf(workload, history)]
    .flatMap((owner) => childrenOf(owner, contents('pods')))
    .sort((one, other) => +createdAt(one) - +createdAt(other));
  const pods = all.filter((pod) => !hasEnded(pod));
  const isStalled = pods.length === 0 && rules.stallsOnEndedPods(workload, contents);
  const latest = rules.latestPods(workload, all, contents);
  return {
    workload,
    revisions: revisionsOf(workload, history),
    pods,
    newPods: latest.filter((pod) => !hasEnded(pod) && !isLeaving(pod)),
    evicted: latest.filter(({ status }) => status?.reason === 'Evicted'),
    stalling: isStalled ? all.filter((pod) => !isLeaving(pod)) : [],
    runs: rules.runsOf?.(workload, all, contents),
    warnings: [],
  };
}

/** Those that can be looked into, oldest first. Of a CronJob they include the pods of runs that are over. */
export const visiblePods = ({ pods, runs }: Pick<WorkloadTree, 'pods' | 'runs'>): V1Pod[] =>
  runs?.flatMap((run) => run.pods) ?? pods;

export const hasEnded = ({ status }: V1Pod): boolean =>
  status?.phase === 'Failed' || status?.phase === 'Succeeded';

/** @param history may hold other workloads' too */
export const revisionsOf = (workload: Workload, history: Items[HistoryPlural][]): Revision[] =>
  childrenOf(workload, history)
    .map((kept) => rulesOf(workload).revisionOf(kept))
    .sort((one, other) => one.number - other.number);
