import { type App, bringsRelease, changeAt, changesToApply } from '#domain';
import type { Intent } from './patch.js';

type Moves = Pick<Intent, 'jobId' | 'scale' | 'pods' | 'image'>;

/** What the app's open job means for the replica count, the image and the pods that run. */
export function movesOf(app: App): Moves {
  const { id, state, job } = app;
  if (!job) throw new Error(`${id} has no job`);
  const image = changeAt(changesToApply(app), 'release')?.to?.artifact ?? undefined;
  const always = { jobId: job.id, image };
  if (state !== 'running') return { ...always, scale: 'down' };
  // A stop that leaves the app running is one that was cancelled.
  if (job.kind === 'start' || job.kind === 'stop') return { ...always, scale: 'up' };
  const pods = job.endsAs ? 'undo-restart' : 'replace';
  return bringsRelease(job) ? { ...always, pods, scale: 'up' } : { ...always, pods };
}
