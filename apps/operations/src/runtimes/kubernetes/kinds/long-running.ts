import type { V1DaemonSet, V1Deployment, V1StatefulSet } from '@kubernetes/client-node';
import type { WorkloadRules } from './rules.js';

/** The rules of the kinds that keep their pods running: all but a CronJob. */
export const longRunning: Pick<
  WorkloadRules<V1Deployment | V1StatefulSet | V1DaemonSet>,
  'hasRollouts' | 'selectorOf' | 'conditionsOf' | 'isObserved'
> = {
  hasRollouts: true,
  selectorOf: ({ spec }) => spec?.selector.matchLabels,
  conditionsOf: ({ status }) => status?.conditions ?? [],
  isObserved: ({ metadata, status }) =>
    (status?.observedGeneration ?? 0) >= (metadata?.generation ?? 0),
};
