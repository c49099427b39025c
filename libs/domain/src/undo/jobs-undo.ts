import type { AgentUndoAnswer, Field, Release } from '#contracts';
import type { App, Job } from '../apps/app.js';
import { isRepairKind, writes } from '../jobs/kinds/index.js';
import { isBy, lastOwn } from './own-acts.js';

export interface JobsSince {
  connection: string;
  /** Everybody's jobs since the time, oldest first. */
  jobs: Job[];
  /** What last ran well before the first of them. */
  earlierRelease?: Release;
}

interface JobsUndo extends Pick<AgentUndoAnswer, 'action' | 'leftOut'> {
  release?: Release;
  /** Whether the app runs now, and is to go on. */
  keepsRunning: boolean;
  /** The agent's restores, scales and resizes, oldest first. */
  repairs: Job[];
}

/** What it takes to undo an agent's deploys, rollbacks, stops and starts. */
export function jobsUndo(app: App, since: JobsSince): JobsUndo {
  const { connection } = since;
  const lasting = since.jobs.filter(({ endsAs, status }) => !endsAs && status !== 'cancelled');
  const firstOwn = (field: Field): Job | undefined =>
    lastOwn(
      lasting.filter((job) => writes(job, field)),
      connection,
    )[0];

  const runs = app.state === 'running';
  const shouldRun = !app.held && (firstOwn('state')?.from ?? app.state) === 'running';
  const undo: JobsUndo = {
    keepsRunning: runs && shouldRun,
    repairs: lasting.filter((job) => isRepairKind(job.kind) && isBy(job, connection)),
    leftOut: [],
  };
  const deploy = firstOwn('release');
  const release = deploy && releaseBefore(deploy, since);
  if (deploy && release?.artifact !== app.release?.artifact) {
    if (release && shouldRun) return { ...undo, action: 'rollback', release };
    const why = release ? 'a rollback would start the app' : 'no version ran well before it';
    if (app.release) undo.leftOut.push(`Its version stays, because ${why}.`);
  }
  if (runs && !shouldRun) return { ...undo, action: 'stop' };
  return { ...undo, action: shouldRun && app.state === 'stopped' ? 'start' : undefined };
}

function releaseBefore(job: Job, { jobs, earlierRelease }: JobsSince): Release | undefined {
  const ranWell = jobs
    .slice(0, jobs.indexOf(job))
    .findLast(({ status, release }) => status === 'succeeded' && release?.artifact);
  return ranWell?.release ?? earlierRelease;
}
