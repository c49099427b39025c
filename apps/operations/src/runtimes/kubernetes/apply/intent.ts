import {
  type App,
  changeAt,
  changesToApply,
  type Job,
  JOB_KINDS,
  skipsHealth,
  writes,
} from '#domain';
import type { Intent } from './patch.js';

type Moves = Pick<
  Intent,
  'jobId' | 'scale' | 'pods' | 'image' | 'takesBack' | 'followsCut' | 'heedsHold' | 'onlyIfPatched'
>;

/** What the app's open job means for the replica count, the image and the pods that run. */
export function movesOf(app: App): Moves {
  const { id, state, job } = app;
  if (!job) throw new Error(`${id} has no job`);
  const image = changeAt(changesToApply(app), 'release')?.to?.artifact ?? undefined;
  const always = {
    jobId: job.id,
    image,
    takesBack: { image: !!job.endsAs || !writes(job, 'release'), env: !!job.endsAs },
    followsCut: app.interrupted,
    heedsHold: job.actor.type === 'agent' && !job.endsAs,
    onlyIfPatched: job.endsAs === 'reverted' && skipsHealth(job),
  };
  if (state !== 'running') return { ...always, scale: 'down' };
  const pods = job.endsAs ? 'undo-restart' : 'replace';
  return {
    ...always,
    ...(starts(app, job) && { scale: 'up' }),
    // A repair's own edits replace the pods, if they change the template.
    ...((job.repair ? job.repair.restarts : JOB_KINDS[job.kind].replacesPods) && { pods }),
  };
}

/** If somebody scales a running app to zero during a repair, or during a job that goes back, that stands. */
function starts({ interrupted }: App, job: Job): boolean {
  const mayHaveStopped = job.from !== 'running' || job.kind === 'stop' || interrupted === true;
  return writes(job, 'state') && (mayHaveStopped || !(job.endsAs ?? job.repair));
}
