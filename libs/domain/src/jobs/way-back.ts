import type { AppEvent, JobReverting } from '#contracts';
import { type App, bringsRelease, hasBegun, type Job } from '../apps/app.js';
import { envChanged } from '../env/changes.js';
import { changeAt } from '../specs/diff.js';
import { wayBack } from '../specs/pending.js';
import { variablesOf } from '../specs/spec.js';

export const hasWayBack = (app: App): boolean => wayBack(app).length > 0;

/** Whether reverting this job takes work on the runtime: its own, or an earlier job's. */
export const hasTouchedRuntime = (app: App, job: Job): boolean =>
  hasBegun(job) || app.interrupted === true;

export function releaseBack(app: App): AppEvent[] {
  const change = changeAt(wayBack(app), 'release');
  return change ? [{ type: 'release.changed', release: change.to ?? null }] : [];
}

/** Starts to revert a job, and makes the record say exactly what last ran. */
export function putBack(app: App, turn: JobReverting): AppEvent[] {
  const changes = wayBack(app);
  const variables = variablesOf(changes);
  const process = changeAt(changes, 'process')?.to;
  const { settleSeconds, deadlineSeconds } = app.runtime;
  const turned = [
    { ...turn, runtime: process && { ...process, settleSeconds, deadlineSeconds } },
    ...releaseBack(app),
  ];
  if (Object.keys(variables).length === 0) return turned;
  return [...turned, { ...envChanged(app, 'reversal', variables), jobId: turn.jobId }];
}

/**
 * Reverts a job that has touched the runtime, or that took over from one that had. The job stays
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
