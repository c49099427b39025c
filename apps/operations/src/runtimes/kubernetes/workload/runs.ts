import type { V1Job, V1JobCondition, V1Pod } from '@kubernetes/client-node';
import { childrenOf } from './children.js';
import { createdAt } from './metadata.js';

/** One Job of a CronJob's. */
export interface Run {
  job: V1Job;
  /** Those that have ended too. Oldest first. */
  pods: V1Pod[];
  /** Undefined while it runs. */
  outcome?: 'succeeded' | 'failed';
}

export const endOf = ({ status }: V1Job): V1JobCondition | undefined =>
  status?.conditions?.find(
    (condition) => ['Complete', 'Failed'].includes(condition.type) && condition.status === 'True',
  );

/** @param pods oldest first */
export const runsOf = (jobs: V1Job[], pods: V1Pod[]): Run[] =>
  jobs
    .toSorted((one, other) => +createdAt(one) - +createdAt(other))
    .map((job) => {
      const end = endOf(job);
      const outcome = end && (end.type === 'Complete' ? 'succeeded' : 'failed');
      return { job, pods: childrenOf(job, pods), outcome };
    });
