import { type AppEvent, JOB_WORDS, type JobEnded, type MaskedText, Refusal } from '#contracts';
import { NO_WAY_AROUND } from '../access/authorize.js';
import { type App, hasBegun, type Job, openJob } from '../apps/app.js';
import { JOB_KINDS, writes } from './kinds/index.js';
import type { ActionDecision, ChangeRequest } from './request.js';
import { approvalRequired, heldByAnnotation } from './refusals.js';
import { hasTouchedRuntime, hasWayBack, putBack, revert, withdraw } from './way-back.js';

const cancelled = (job: Job, summary: string): JobEnded => ({
  type: 'job.ended',
  jobId: job.id,
  status: 'cancelled',
  summary,
  inEffect: false,
});

/** Ends the open job, if there is one, to make way for another. */
export function supersede(app: App, why = 'a person took over'): AppEvent[] {
  const open = openJob(app);
  return open ? [cancelled(open, `Cancelled: ${why}.`)] : [];
}

/** @param request its `jobId` is that of the job to cancel */
export function decideCancel(
  app: App,
  request: ChangeRequest & { held?: boolean },
): ActionDecision {
  const { jobId, actor, note } = request;
  if (actor.type === 'agent' && request.protected) return approvalRequired();
  if (actor.type === 'agent' && request.held) return heldByAnnotation();
  const job = openJob(app);
  if (job?.id !== jobId) return tooLate('The job has already ended.');
  if (JOB_KINDS[job.kind].onCancel === 'refuse') return tooLate('A deletion cannot be taken back.');
  if (actor.type === 'agent' && !isOwn(job, actor.connection.id)) {
    return new Refusal('permission', 'An agent can cancel only its own jobs.', {
      advice: NO_WAY_AROUND,
    });
  }
  if (job.endsAs) return tooLate('The job is already putting back what last ran.');

  const events = callOff(app, job, note);
  const status = events.some(({ type }) => type === 'job.ended') ? 'cancelled' : 'running';
  const outcome = {
    repeat: false,
    state: job.from,
    job: { id: jobId, kind: job.kind, status },
  } as const;
  return { events, outcome };
}

function callOff(app: App, job: Job, note: MaskedText | undefined): AppEvent[] {
  const bringsNothing = !hasWayBack(app) && !app.interrupted;
  if (JOB_KINDS[job.kind].onCancel === 'leave' && bringsNothing && hasBegun(job)) {
    const summary = `Cancelled: the ${JOB_WORDS[job.kind].noun} had begun, and is no longer watched.`;
    return [{ ...cancelled(job, summary), inEffect: true, note }];
  }
  const turn = {
    type: 'job.turned-back',
    jobId: job.id,
    endsAs: 'cancelled',
    state: job.from,
    note,
  } as const;
  if (hasTouchedRuntime(app, job)) return revert(app, job, turn);
  // The rollback that undoes an agent's changes brings variables too.
  const bringsEnv = writes(job, 'env') || (job.envVersion !== null && job.from === 'running');
  return [
    ...(bringsEnv ? putBack : withdraw)(app, turn),
    cancelled(job, 'Cancelled before it touched the app.'),
  ];
}

/** What a person has approved is no longer the agent's to call off. */
const isOwn = ({ actor, approval }: Job, connectionId: string): boolean =>
  actor.type === 'agent' && actor.connection.id === connectionId && !approval;

const tooLate = (why: string): Refusal =>
  new Refusal('wrong-state', `It is too late to cancel. ${why}`, {
    advice: 'get_deployment says how it went.',
  });
