import type { WorkloadKind } from '#contracts';
import type { Items } from '../cluster/items.js';
import type { WORKLOAD_PLURALS } from '../cluster/resources.js';
import { cronJob } from './cron-job.js';
import { daemonSet } from './daemon-set.js';
import { deployment } from './deployment.js';
import type { WorkloadRules } from './rules.js';
import { statefulSet } from './stateful-set.js';

export type ItemOf<Kind extends WorkloadKind> = Items[(typeof WORKLOAD_PLURALS)[Kind]];

/** Items of a listing come without their `kind`, so it is always filled in. */
export type Workload = { [Kind in WorkloadKind]: ItemOf<Kind> & { kind: Kind } }[WorkloadKind];

const RULES: { [Kind in WorkloadKind]: WorkloadRules<ItemOf<Kind>> } = {
  Deployment: deployment,
  StatefulSet: statefulSet,
  DaemonSet: daemonSet,
  CronJob: cronJob,
};

export const rulesOf = ({ kind }: Workload): WorkloadRules<ItemOf<WorkloadKind>> => RULES[kind];
