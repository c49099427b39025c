import type { V1Node, V1PersistentVolumeClaim } from '@kubernetes/client-node';
import type { RawFinding } from '#domain';
import type { Specs } from '../../../inspector.js';
import type { Contents } from '../../cluster/namespace-cache.js';
import type { Moment } from '../../health/health.js';
import type { WorkloadTree } from '../../workload/tree.js';

/** All that the rules know. It is plain data, as Kubernetes reports it. */
export interface Facts extends Specs {
  tree: WorkloadTree;
  moment: Moment;
  contents: Contents;
  /** `claims` and `nodes` are undefined unless they have been read. */
  claims?: V1PersistentVolumeClaim[];
  nodes?: V1Node[];
}

export type Rule = (facts: Facts) => RawFinding[];
