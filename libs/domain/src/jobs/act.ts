import { type Action, ACTIONS, type Change, Refusal, stepOptionsOf } from '#contracts';
import { type App, openJob } from '../apps/app.js';
import { isOnHold } from '../apps/hold.js';
import { billingNotice } from '../billing/words.js';
import type { Asked } from '../decision.js';
import { actionObstacle } from '../kubernetes/obstacles.js';
import { overrideNotice, writtenBy } from '../kubernetes/sources.js';
import { hasTrait, type Trait } from '../runtimes/traits.js';
import { valuesOf } from '../specs/diff.js';
import { eventsOf } from '../specs/record.js';
import { supersede } from './cancel.js';
import { JOB_KINDS, writes } from './kinds/index.js';
import type { ActionInput } from './kinds/rules.js';
import * as refuse from './refusals.js';
import { findRepeat, requestOf } from './repeats.js';
import type { ActionDecision, ChangeRequest } from './request.js';

export interface ActionRequest extends ChangeRequest, ActionInput {
  action: Action;
  /** Its options are not remembered, so a later call with the same ones is no repeat of it. */
  forgetsOptions?: true;
}

export function decideAction(app: App, request: ActionRequest): ActionDecision {
  const { action: kind, jobId, note, approval, actor } = request;
  const argument = request.forgetsOptions ? undefined : argumentOf(request);
  const repeated = request.dryRun ? undefined : findRepeat(app, request, requestOf(kind, argument));
  if (repeated?.first.job) {
    return { events: [], outcome: { ...repeated.acceptance, job: repeated.first.job } };
  }

  const changes = refusalOf(app, request) ?? changesOf(app, request);
  if (changes instanceof Refusal) return changes;
  const { repair } = request;
  if (repair instanceof Refusal) return repair;
  // What a repair overrides is known from its edits.
  const notice = repair ? {} : overrideNotice(app, writtenBy(app, kind), request.pause);
  if (notice instanceof Refusal) return notice;
  const objection = objectionTo(request);
  if (objection) return objection;

  const values = valuesOf(changes);
  const { state = app.state } = values;
  const release = writes({ kind }, 'release') ? values.release : undefined;
  const builds = release && hasTrait(app, 'builds');
  const hold =
    actor.type !== 'agent' && ACTIONS[kind].takes.includes('hold') && request.hold === true;
  return {
    events: [
      ...supersede(app, actor.type === 'system' ? 'Belay stopped the app' : 'a person took over'),
      {
        type: 'job.accepted',
        jobId,
        kind,
        state,
        hold,
        note,
        release,
        builds,
        argument,
        approval,
        repair,
      },
      // A release that is built goes into the record when it has been.
      ...(builds ? [] : eventsOf(changes, app, { jobId, kind: 'change' })),
    ],
    outcome: {
      repeat: false,
      state,
      job: { id: jobId, kind, status: 'queued' },
      ...notice,
      ...billingNotice(app, state, request.at),
    },
  };
}

/** What a call must also say to repeat this one. */
function argumentOf(request: ActionRequest): string | undefined {
  const values = stepOptionsOf(request.action).map((option) => request[option]);
  return values.some((value) => value !== undefined) ? values.join(' ') : undefined;
}

/** Check this last: a plan would be of no use if something else blocked the change. */
export const objectionTo = ({ actor, approval, objection }: ChangeRequest): Refusal | undefined =>
  actor.type === 'agent' && !approval ? objection : undefined;

function refusalOf(app: App, request: ActionRequest): Refusal | undefined {
  const { action: kind } = request;
  const { leaves, takesOver } = JOB_KINDS[kind];
  const byAgent = request.actor.type === 'agent';
  const starts = leaves === 'running' && writes({ kind }, 'state');
  const open = openJob(app);
  return (
    barred(app, request) ??
    stateRefusal(app, request, byAgent) ??
    (starts ? previewHold(request.parent, request) : undefined) ??
    actionObstacle(app, kind, byAgent) ??
    (open && (byAgent || !takesOver) ? refuse.busy(open) : undefined)
  );
}

function changesOf(app: App, request: ActionRequest): Change[] | Refusal {
  const rules = JOB_KINDS[request.action];
  const { needs = {} } = rules;
  const lacking = (Object.keys(needs) as Trait[]).find((trait) => !hasTrait(app, trait));
  return (lacking && needs[lacking]?.()) ?? rules.changes(app, request);
}

/** What forbids every change to an app, whichever it is. */
export function barred(app: App, request: Omit<ChangeRequest, 'jobId'>): Refusal | undefined {
  if (app.state === 'deleting') return refuse.deleting();
  if (request.actor.type !== 'agent') return undefined;
  if (app.workload?.facts.held) return refuse.heldByAnnotation();
  if (request.protected && !request.approval) return refuse.approvalRequired();
  // Belay gave up on a person's start, so it is still theirs to make.
  return app.liftingHold && !openJob(app) ? refuse.held() : undefined;
}

/** A hold also keeps agents from running the app's code beside it, as a preview. */
export const previewHold = (parent: App | undefined, { actor }: Asked): Refusal | undefined =>
  parent && (isOnHold(parent) || parent.workload?.facts.held) && actor.type === 'agent'
    ? refuse.parentHeld()
    : undefined;

function stateRefusal(app: App, request: ActionRequest, byAgent: boolean): Refusal | undefined {
  const rules = JOB_KINDS[request.action];
  const runs = rules.leaves === 'running';
  if (byAgent && runs && app.held) return refuse.held();
  if (rules.from.includes(app.state)) return undefined;
  if (!byAgent && rules.alsoForPeople?.(app, request)) return undefined;
  switch (app.state) {
    case 'not_deployed':
      return refuse.notDeployed();
    case 'running':
      return refuse.alreadyRunning();
    case 'stopped':
      return runs ? refuse.stopped(request.action) : refuse.alreadyStopped();
    case 'expired':
      return refuse.expired();
    case 'unpaid':
      return refuse.unpaid();
    case 'deleting':
      return refuse.deleting();
  }
}
