import { JOB_WORDS, type JobWords } from '#job-words';
import type { Job } from '../api/types';
import type { StatusLook } from '../ui/status';

type ByKind<Value> = Record<Job['kind'], Value>;

/** One column of the table. A tab that is open over an upgrade may look up a kind that it lacks. */
const column = <Name extends keyof JobWords>(name: Name): ByKind<JobWords[Name]> =>
  Object.fromEntries(
    Object.entries(JOB_WORDS).map(([kind, words]) => [kind, words[name]]),
  ) as ByKind<JobWords[Name]>;

export const JOB_KINDS = column('done');
export const JOB_VERBS = column('verb');
export const UNDER_WAY = column('underWay');
export const SHOWS_VERSION = column('showsVersion');

export const titleOfJob = ({ kind, hold }: Pick<Job, 'kind' | 'hold'>): string =>
  hold ? 'Stopped and put on hold' : JOB_KINDS[kind];

export const JOB_STATUSES: Record<Job['status'], StatusLook> = {
  queued: { tone: 'busy', label: 'Queued' },
  running: { tone: 'busy', label: 'In progress' },
  succeeded: { tone: 'good', label: 'Succeeded' },
  failed: { tone: 'bad', label: 'Failed' },
  reverted: { tone: 'warn', label: 'Reverted' },
  cancelled: { tone: 'idle', label: 'Cancelled' },
};

/** Belay only notes a change from outside. Whether that went well is in the timeline. */
export const lookOfJob = ({ actor, status }: Pick<Job, 'actor' | 'status'>): StatusLook =>
  actor.type === 'external' ? { tone: 'idle', label: 'Not verified' } : JOB_STATUSES[status];

export const STEPS: Record<Job['steps'][number]['name'], string> = {
  queued: 'Queued',
  building: 'Building',
  applying: 'Applying',
  verifying: 'Verifying',
  watching: 'Watching its checks and alerts',
  reverting: 'Putting back what last ran',
};
