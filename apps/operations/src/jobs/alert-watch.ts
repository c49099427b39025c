import type { Job } from '#domain';
import type { CheckVerdict } from './check-watch.js';

export interface FiringAlert {
  name: string;
  since: string;
}

/**
 * What the alerts that fire after a rollout say of its job. They are compared by name, since new pods
 * have new fingerprints. An alert comes minutes after its cause, so none counts against a job on an
 * app that was already in trouble: going back would only bring the trouble back.
 */
export function judgeAlerts(
  firing: FiringAlert[],
  { baseline, wasDown, createdAt }: Pick<Job, 'baseline' | 'wasDown' | 'createdAt'>,
): CheckVerdict {
  const begun = firing.find(
    ({ name, since }) => since >= createdAt && !baseline?.firing?.includes(name),
  );
  if (begun && !wasDown && !baseline?.finding)
    return { cause: { kind: 'firing-alert', statement: 'The alert:', detail: begun.name } };
  return {
    notes: [
      firing.length > 0
        ? 'An alert still fires for trouble from before the job.'
        : 'No alert fires.',
    ],
  };
}
