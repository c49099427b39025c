import type { V1DeploymentCondition, V1Pod, V1PodTemplateSpec } from '@kubernetes/client-node';
import type { Items } from '../cluster/items.js';
import type { Contents } from '../cluster/namespace-cache.js';
import type { Run } from '../workload/runs.js';

export interface Revision {
  /** That of the ReplicaSet, the ControllerRevision or the Job. */
  name: string;
  number: number;
  template: V1PodTemplateSpec;
  at: Date;
}

export type HistoryPlural = 'replicasets' | 'controllerrevisions' | 'jobs';

/** All that differs between the kinds of workload. */
export interface WorkloadRules<Workload, History extends HistoryPlural = HistoryPlural> {
  /** The resource in which its controller keeps past templates. */
  history: History;
  revisionOf(kept: Items[History]): Revision;
  /** The name of the revision that a pod was made from. */
  revisionNameOf(pod: V1Pod): string | undefined;
  /** Whether a new template replaces its pods. If not, its history holds runs, and not revisions. */
  hasRollouts: boolean;
  /** The labels by which it finds its pods. */
  selectorOf(workload: Workload): Record<string, string> | undefined;
  conditionsOf(workload: Workload): V1DeploymentCondition[];
  /** Whether its controller has seen the latest spec. Until then, its status is about an earlier one. */
  isObserved(workload: Workload): boolean;
  /** For a kind that runs on a schedule: the runs that it has kept, oldest first. */
  runsOf?(workload: Workload, pods: V1Pod[], contents: Contents): Run[];
  /** How many pods should run. */
  wantedPods(workload: Workload): number;
  /** How many its controller counts as having the latest template. */
  updatedPods(workload: Workload): number;
  isStopped(workload: Workload): boolean;
  /** Changes the workload in place. It is asked only for what the workload is not yet. */
  setStopped(workload: Workload, stopped: boolean): void;
  /** Those of its pods that have the latest template that the controller has seen. */
  latestPods(workload: Workload, pods: V1Pod[], contents: Contents): V1Pod[];
  /** As `kubectl rollout status` has it. It is asked only once the status is of the latest spec. */
  isRolledOut(workload: Workload): boolean;
  /** Whether its status says when its pods are refused. If not, only an event does. */
  reportsRefusedPods: boolean;
  /** While it is, the controller acts on no new template. */
  isPaused(workload: Workload): boolean;
  /** If so, a pod gets a new template only when somebody deletes it. */
  updatesOnDelete(workload: Workload): boolean;
  /** How many pods are meant to keep their old template. */
  heldBackPods(workload: Workload): number;
  /** Whether a rollout waits for ever on this old pod if it is broken. */
  waitsOn(workload: Workload, pod: V1Pod): boolean;
  /** For a workload whose pods have all ended: whether they keep its controller from making new ones. */
  stallsOnEndedPods(workload: Workload, contents: Contents): boolean;
}
