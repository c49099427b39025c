import type { Job } from '#domain';
import type { CheckVerdict } from './check-watch.js';

export interface FiringAlert {
  name: string;
  since: string;
}

/**
 * What the alerts that fire after a rollout say of its job. They are compared by name, since new pods
 * have new fingerprints. An alert comes minutes after its cause, so none counts against a job that
 * mends the app: going back would only bring the trouble back.
 */
export function judgeAlerts(
  firing: FiringAlert[],
  { kind, baseline, wasDown, createdAt }: Pick<Job, 'kind' | 'baseline' | 'wasDown' | 'createdAt'>,
): CheckVerdict {
  const begun = firing.find(
    ({ name, since }) => since >= createdAt && !baseline?.firing?.includes(name),
  );
  const mends = wasDown || baseline?.finding || (kind === 'rollback' && baseline?.firing?.length);
  if (begun && !mends)
    return { cause: { kind: 'firing-alert', statement: 'The alert:', detail: begun.name } };
  return {
    notes: [
      firing.length > 0
        ? 'An alert still fires for trouble from before the job.'
        : 'No alert fires.',
    ],
  };
}
