import type { AppEvent, JobReverting } from '#contracts';
import { type App, bringsRelease, hasBegun, type Job } from '../apps/app.js';
import { envChanged } from '../env/changes.js';

export const hasWayBack = ({ lastRan }: App): boolean =>
  lastRan.runtime !== undefined ||
  lastRan.release !== undefined ||
  Object.keys(lastRan.variables).length > 0;

/** Whether turning this job back takes work on the runtime: its own, or an earlier job's. */
export const hasTouchedRuntime = (app: App, job: Job): boolean =>
  hasBegun(job) || app.interrupted === true;

export const releaseBack = ({ lastRan: { release } }: App): AppEvent[] =>
  release === undefined ? [] : [{ type: 'release.changed', release }];

/** Turns a job back, and makes the record say exactly what last ran. */
export function putBack(app: App, turn: JobReverting): AppEvent[] {
  const { variables, runtime } = app.lastRan;
  const { settleSeconds, deadlineSeconds } = app.runtime;
  const turned = [
    { ...turn, runtime: runtime && { ...runtime, settleSeconds, deadlineSeconds } },
    ...releaseBack(app),
  ];
  if (Object.keys(variables).length === 0) return turned;
  return [...turned, { ...envChanged(app, 'reversal', variables), jobId: turn.jobId }];
}

/**
 * Turns back a job that has touched the runtime, or that took over from one that had. The job stays
 * open until the runtime is as it was.
 */
export function revert(app: App, job: Job, turn: JobReverting): AppEvent[] {
  const begin: AppEvent[] = hasBegun(job)
    ? []
    : [{ type: 'job.began', jobId: job.id, wasDown: app.lastRanDown }];
  // Env changes that are waiting for a start go on waiting. So does the first half of a repair.
  const putsBack = turn.state === 'running' && (isChange(job) || !app.lastRanDown);
  return [...begin, ...(putsBack ? putBack(app, turn) : [turn, ...releaseBack(app)])];
}

const isChange = (job: Job): boolean => job.kind === 'env' || bringsRelease(job);
