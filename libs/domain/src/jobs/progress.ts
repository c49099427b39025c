import type {
  AnsweredFinding,
  AppEvent,
  AppStatus,
  Cause,
  JobEnded,
  JobProgress,
  JobResult,
  JobReverting,
} from '#contracts';
import { type App, hasBegun, type Job, needsBuild, openJob, stepOf } from '../apps/app.js';
import { FINDING_WORDS } from '../diagnosis/causes.js';
import { isCronJob } from '../kubernetes/kinds.js';
import { sentences } from '../words.js';
import { describeCause } from './causes.js';
import { hasTouchedRuntime, hasWayBack, putBack, revert } from './way-back.js';

/**
 * Names what a job is putting on the runtime. It derives from the job alone, so a job that runs
 * twice asks for the same thing twice, and acts once.
 */
export const applyIdOf = (job: Pick<Job, 'id' | 'endsAs'>): string =>
  job.endsAs ? `${job.id}-back` : job.id;

export const jobIdOf = (applyId: string): string => applyId.replace(/-back$/, '');

/** Some of a repair's objects may have been written, and the rest not. */
const isHalfWritten = ({ repair, steps }: Job): boolean =>
  repair !== undefined && !steps.some(({ name }) => name === 'verifying');

/** A repair that goes back does not wait for a health that the app did not have, or that was never at stake. */
export const skipsHealth = (job: Job): boolean =>
  job.endsAs !== undefined && job.repair !== undefined && (job.wasDown || isHalfWritten(job));

/** The safe switch: what follows from a worker's report. One that is out of date changes nothing. */
export function decideProgress(app: App, revision: string, progress: JobProgress): AppEvent[] {
  const job = openJob(app);
  if (!job || applyIdOf(job) !== revision) return [];

  switch (progress.type) {
    case 'building':
      return job.status === 'queued'
        ? [{ type: 'job.stepped', jobId: job.id, step: 'building' }]
        : [];
    case 'built': {
      const { release } = progress;
      if (!job.unbuilt) return [];
      return [
        { type: 'job.built', jobId: job.id, release },
        { type: 'release.changed', release },
      ];
    }
    case 'began': {
      if (hasBegun(job) || job.unbuilt) return [];
      // After a change that was cut short, it is that change that crashes, not what last ran.
      const seesLastRan = job.from === 'running' && !app.interrupted;
      const wasDown = seesLastRan ? progress.wasDown : app.lastRanDown;
      return [{ type: 'job.began', jobId: job.id, wasDown, baseline: progress.baseline }];
    }
    case 'applied':
      if (stepOf(job) !== 'applying') return [];
      return [{ type: 'job.stepped', jobId: job.id, step: 'verifying' }];
    case 'watching':
      if (stepOf(job) !== 'verifying') return [];
      return [{ type: 'job.stepped', jobId: job.id, step: 'watching' }];
    case 'settled':
      return settled(app, job, progress);
    case 'stuck':
      return needsBuild(job)
        ? buildFailed(app, job, progress.cause)
        : stuck(app, job, progress.cause);
    case 'abandoned': {
      if (needsBuild(job)) return buildFailed(app, job, progress.cause);
      const summary = `Belay gave up: ${describeCause(progress.cause)}. Check what is running.`;
      return [{ ...ended(job, 'failed', summary, progress.cause), inEffect: false }];
    }
  }
}

function settled(
  app: App,
  job: Job,
  { notes = [], finding }: Extract<JobProgress, { type: 'settled' }>,
): AppEvent[] {
  const running = app.state === 'running';
  const { endsAs, cause } = job;
  const tookBack = app.unsettledRepairs && ({ tookBack: true } as const);
  if (cause && (!running || skipsHealth(job))) {
    const summary = `Failed, because ${describeCause(cause)}. The app is as it was.`;
    return [{ ...ended(job, 'failed', summary, cause), inEffect: running, ...tookBack }];
  }
  if (cause) {
    const summary = `Reverted, because ${describeCause(cause)}. What last ran is back${isCronJob(app) ? '' : ', and healthy'}.`;
    return [ended(job, 'reverted', sentences(summary, ...notes), cause)];
  }
  if (endsAs) {
    return [
      {
        ...ended(job, endsAs, sentences('Cancelled: the app is as it was.', ...notes)),
        inEffect: running,
        ...tookBack,
      },
    ];
  }
  if (job.kind === 'delete') {
    const summary = `The app is deleted.${app.workload && !app.preview ? ' Its workload is left as it is.' : ''}`;
    return [ended(job, 'succeeded', summary), { type: 'app.deleted' }];
  }
  const result = isCronJob(app)
    ? `The CronJob ${running ? 'runs on its schedule' : 'is suspended'}.`
    : resultInWords(running, finding);
  const summary = sentences(result, ...notes);
  return [{ ...ended(job, 'succeeded', summary), inEffect: running, finding }];
}

function resultInWords(running: boolean, finding?: AnsweredFinding): string {
  if (finding?.gone === false && finding.cause === 'firing-alert')
    return 'Its instances are ready. The alert that it answered still fires, and may need some minutes to resolve.';
  if (finding?.gone === false)
    return `Its instances are ready, but the finding that it answered is still there: ${FINDING_WORDS[finding.cause]}.`;
  return sentences(
    running ? 'The app is healthy.' : 'Nothing is running.',
    finding && `The finding that it answered (${finding.cause}) is gone.`,
  );
}

function buildFailed(app: App, job: Job, cause: Cause): AppEvent[] {
  const turn = reverting(job, job.from, cause);
  if (hasTouchedRuntime(app, job)) return revert(app, job, turn);
  const summary = `Failed, because ${describeCause(cause)}. The app was not touched.`;
  return [turn, { ...ended(job, 'failed', summary, cause), inEffect: false }];
}

function stuck(app: App, job: Job, cause: Cause): AppEvent[] {
  const why = describeCause(cause);
  if (job.endsAs) {
    const first = job.cause;
    const gaveUp = first ? `Failed, because ${describeCause(first)}.` : 'Cancelled.';
    const summary = `${gaveUp} Putting back what last ran failed too: ${why}.`;
    // Some of a repair may then still be written, which the next job takes back.
    const mayBeHalfBack = job.repair !== undefined && cause.kind === 'runtime-error';
    return [
      {
        ...ended(job, 'failed', summary, first ?? cause),
        inEffect: app.state === 'running' && !mayBeHalfBack,
      },
    ];
  }
  if (app.state !== 'running') {
    return [{ ...ended(job, 'failed', `Failed, because ${why}.`, cause), inEffect: false }];
  }
  if (job.from === 'not_deployed' || !hasWayBack(app)) {
    return [ended(job, 'failed', `Failed, because ${why}.`, cause)];
  }
  // A repair may take two steps, and going back would only bring back the first fault.
  if (job.wasDown && !isHalfWritten(job) && cause.kind !== 'failing-check') {
    const summary = `Failed, because ${why}. The app was already down, so the change is kept.`;
    return [ended(job, 'failed', summary, cause)];
  }
  return putBack(app, reverting(job, job.repair ? job.from : 'running', cause));
}

function reverting(job: Job, state: AppStatus, cause: Cause): JobReverting {
  return { type: 'job.turned-back', jobId: job.id, endsAs: 'reverted', state, cause };
}

function ended(job: Job, status: JobResult, summary: string, cause?: Cause): JobEnded {
  return { type: 'job.ended', jobId: job.id, status, summary, cause, inEffect: true };
}
