import type { AppEvent, JobReverting } from '#contracts';
import { type App, hasBegun, type Job, openJob } from '../apps/app.js';
import { changeAt } from '../specs/diff.js';
import { eventsOf } from '../specs/record.js';
import { timingOf } from '../specs/spec.js';
import { wayBack, withdrawal } from '../specs/way-back.js';
import { JOB_KINDS } from './kinds/index.js';

export const hasWayBack = (app: App): boolean =>
  wayBack(app).length > 0 || Boolean(openJob(app)?.repair?.objects.length);

/** Whether reverting this job takes work on the runtime: its own, or an earlier job's. */
export const hasTouchedRuntime = (app: App, job: Job): boolean =>
  hasBegun(job) || app.interrupted === true;

/** Starts to revert a job, and makes the record say exactly what last ran. */
export function putBack(app: App, turn: JobReverting): AppEvent[] {
  const changes = wayBack(app);
  const process = changeAt(changes, 'process')?.to;
  return [
    { ...turn, runtime: process && { ...process, ...timingOf(app.runtime) } },
    ...eventsOf(changes, app, { jobId: turn.jobId, kind: 'reversal' }),
  ];
}

/** The same, but changes that were waiting for a job go on waiting. */
export const withdraw = (app: App, turn: JobReverting): AppEvent[] => [
  turn,
  ...eventsOf(withdrawal(app), app, { jobId: turn.jobId, kind: 'reversal' }),
];

/**
 * Reverts a job that has touched the runtime, or that took over from one that had. The job stays
 * open until the runtime is as it was.
 */
export function revert(app: App, job: Job, turn: JobReverting): AppEvent[] {
  const begin: AppEvent[] = hasBegun(job)
    ? []
    : [{ type: 'job.began', jobId: job.id, wasDown: app.lastRanDown }];
  // Env changes that are waiting for a start go on waiting. So does the first half of a repair.
  const putsBack = turn.state === 'running' && (bringsChange(job) || !app.lastRanDown);
  return [...begin, ...(putsBack ? putBack : withdraw)(app, turn)];
}

const bringsChange = ({ kind }: Job): boolean =>
  JOB_KINDS[kind].writes.some((field) => field !== 'state');
