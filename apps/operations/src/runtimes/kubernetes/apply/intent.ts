import { type App, bringsRelease } from '#domain';
import type { Intent } from './patch.js';

type Moves = Pick<Intent, 'jobId' | 'scale' | 'pods' | 'image'>;

/** What the app's open job means for the replica count, the image and the pods that run. */
export function movesOf({ id, state, job, release, unsettled }: App): Moves {
  if (!job) throw new Error(`${id} has no job`);
  const always = { jobId: job.id, image: (unsettled.release && release?.artifact) || undefined };
  if (state !== 'running') return { ...always, scale: 'down' };
  // A stop that leaves the app running is one that was cancelled.
  if (job.kind === 'start' || job.kind === 'stop') return { ...always, scale: 'up' };
  const pods = job.endsAs ? 'undo-restart' : 'replace';
  return bringsRelease(job) ? { ...always, pods, scale: 'up' } : { ...always, pods };
}
