import type {
  AppStatus,
  JobAccepted,
  JobEnded,
  JobEvent,
  JobWitnessed,
  Recorded,
  Step,
  StepName,
} from '#contracts';
import { type App, hasBegun, type Job } from '../apps/app.js';

export function evolveJob(app: App, event: Recorded<JobEvent>): App {
  if (event.type === 'job.accepted') {
    return { ...app, state: event.state, job: accepted(app, event) };
  }
  if (event.type === 'job.witnessed') return { ...app, job: witnessed(app, event) };
  const { job } = app;
  if (job?.id !== event.jobId) throw new Error(`${event.type} of a job that is not the latest`);
  const { at } = event;
  const stepsDone = job.steps.map((step) => ({ ...step, endedAt: step.endedAt ?? at }));
  const stepTo = (name: StepName): Step[] => [...stepsDone, { name, startedAt: at, endedAt: null }];

  switch (event.type) {
    case 'job.began': {
      const { wasDown, baseline } = event;
      const began: Job = {
        ...job,
        status: 'running',
        steps: stepTo('applying'),
        wasDown,
        baseline,
      };
      return { ...app, lastRanDown: wasDown, job: began };
    }
    case 'job.stepped':
      return { ...app, job: { ...job, status: 'running', steps: stepTo(event.step) } };
    case 'job.built':
      return { ...app, job: { ...job, release: event.release, unbuilt: false } };
    case 'job.turned-back': {
      const { state, endsAs, cause = null, runtime } = event;
      const steps = hasBegun(job) ? stepTo('reverting') : job.steps;
      const note = withCancelNote(job, event.note);
      return {
        ...app,
        state,
        runtime: runtime ?? app.runtime,
        job: { ...job, steps, cause, endsAs, note },
      };
    }
    case 'job.ended': {
      const { status, summary, finding, cause = job.cause } = event;
      const note = withCancelNote(job, event.note);
      return {
        ...app,
        ...leftBy(app, job, event),
        job: { ...job, status, summary, cause, finding, note, steps: stepsDone, endedAt: at },
      };
    }
  }
}

const withCancelNote = (job: Job, note: string | undefined): Job['note'] =>
  [job.note, note && `Cancelled: ${note}`].filter(Boolean).join('\n') || null;

/** What the next job finds, now that this one has ended. */
function leftBy(app: App, job: Job, { status, inEffect }: JobEnded): Partial<App> {
  if (inEffect) {
    return { lastRanDown: status === 'failed', interrupted: undefined };
  }
  if (status === 'succeeded') return { interrupted: undefined };
  if (!hasBegun(job) && app.state === job.from) return {};
  // Before a first deploy nothing has run well, so there is nothing to go back to.
  const isFirstDeploy = job.from === 'not_deployed' && app.state === 'running';
  return { interrupted: true, lastRanDown: app.lastRanDown || isFirstDeploy };
}

function accepted(app: App, event: Recorded<JobAccepted>): Job {
  return {
    id: event.jobId,
    kind: event.kind,
    status: 'queued',
    appId: app.id,
    parentId: app.preview?.parentId,
    actor: event.actor,
    approval: event.approval ?? null,
    hold: event.hold || undefined,
    release: event.release ?? event.repair?.release ?? app.release,
    repair: event.repair,
    unbuilt: event.builds ?? false,
    steps: [{ name: 'queued', startedAt: event.at, endedAt: null }],
    summary: null,
    cause: null,
    envVersion: event.envVersion ?? null,
    note: event.note ?? null,
    createdAt: event.at,
    endedAt: null,
    from: stateBefore(app),
    wasDown: false,
  };
}

/** A job that takes over from a start has its way back too: that start never got the app running. */
function stateBefore({ state, job, liftingHold }: App): AppStatus {
  if (state !== 'running') return state;
  if (liftingHold) return 'stopped';
  return job?.status === 'cancelled' ? job.from : state;
}

function witnessed(app: App, event: Recorded<JobWitnessed>): Job {
  const { summary, happenedAt: at = event.at } = event;
  const job = accepted(app, { ...event, type: 'job.accepted', state: app.state, at });
  return { ...job, status: 'succeeded', steps: [], summary, endedAt: at };
}
