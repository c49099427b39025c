import { type App, changeAt, changesToApply, JOB_KINDS, writes } from '#domain';
import type { Intent } from './patch.js';

type Moves = Pick<Intent, 'jobId' | 'scale' | 'pods' | 'image'>;

/** What the app's open job means for the replica count, the image and the pods that run. */
export function movesOf(app: App): Moves {
  const { id, state, job } = app;
  if (!job) throw new Error(`${id} has no job`);
  const image = changeAt(changesToApply(app), 'release')?.to?.artifact ?? undefined;
  const always = { jobId: job.id, image };
  if (state !== 'running') return { ...always, scale: 'down' };
  const pods = job.endsAs ? 'undo-restart' : 'replace';
  return {
    ...always,
    // That includes a stop that was cancelled.
    ...(writes(job, 'state') && { scale: 'up' }),
    ...(JOB_KINDS[job.kind].replacesPods && { pods }),
  };
}
