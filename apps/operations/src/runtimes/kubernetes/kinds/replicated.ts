import type { V1Deployment, V1StatefulSet } from '@kubernetes/client-node';
import { MARKS } from '../workload/marks.js';
import { annotate, annotationsOf } from '../workload/metadata.js';
import type { WorkloadRules } from './rules.js';

type Replicated = V1Deployment | V1StatefulSet;

export const wantedPods = ({ spec }: Replicated): number => spec?.replicas ?? 1;

/** The rules of the kinds that have a replica count. */
export const replicated: Pick<
  WorkloadRules<Replicated>,
  'wantedPods' | 'updatedPods' | 'isStopped' | 'setStopped'
> = {
  wantedPods,
  updatedPods: ({ status }) => status?.updatedReplicas ?? 0,
  isStopped: (workload) => wantedPods(workload) === 0,
  setStopped(workload, stopped) {
    const remembered = Number(annotationsOf(workload)[MARKS.replicas]);
    if (stopped) annotate(workload, { [MARKS.replicas]: String(wantedPods(workload)) });
    const toStart = Number.isInteger(remembered) && remembered > 0 ? remembered : 1;
    if (workload.spec) workload.spec.replicas = stopped ? 0 : toStart;
  },
};
