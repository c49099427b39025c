import { type AppEvent, type AppStatus, Refusal, type Release } from '#contracts';
import { type App, bringsRelease, openJob } from '../apps/app.js';
import { isOnHold } from '../apps/hold.js';
import { billingNotice } from '../billing/words.js';
import type { Asked } from '../decision.js';
import { actionObstacle, warningFor } from '../kubernetes/obstacles.js';
import { supersede } from './cancel.js';
import * as refuse from './refusals.js';
import { findRepeat, requestOf } from './repeats.js';
import type { ActionDecision, ChangeRequest } from './request.js';
import { releaseBack } from './way-back.js';

export type Action = 'restart' | 'stop' | 'start' | 'deploy' | 'rollback';

export interface ActionRequest extends ChangeRequest {
  action: Action;
  hold?: boolean;
  /** What a call must also say to repeat this one. */
  argument?: string;
  /** What a deploy or a rollback brings, or why it cannot. */
  release?: Release | Refusal;
}

export function decideAction(app: App, request: ActionRequest): ActionDecision {
  const { action: kind, jobId, note, argument, approval, release } = request;
  const repeated = findRepeat(app, request, requestOf(kind, argument));
  if (repeated?.first.job) {
    return { events: [], outcome: { ...repeated.acceptance, job: repeated.first.job } };
  }

  const byAgent = request.actor.type === 'agent';
  const hold = !byAgent && kind === 'stop' && request.hold === true;
  const refusal =
    barred(app, request) ??
    stateRefusal(app, kind, { byAgent, hold }) ??
    (kind === 'stop' || kind === 'restart' ? undefined : previewHold(request.parent, request)) ??
    actionObstacle(app, kind, byAgent);
  if (refusal) return refusal;

  const open = openJob(app);
  const overrides = !byAgent && (kind === 'stop' || kind === 'rollback');
  if (open && !overrides) return refuse.busy(open);
  if (release instanceof Refusal) return release;

  const state = stateAfter(app, kind);
  const builds = release && app.runtime.kind === 'process';
  return {
    events: [
      ...supersede(
        app,
        request.actor.type === 'system' ? 'Belay stopped the app' : 'a person took over',
      ),
      { type: 'job.accepted', jobId, kind, state, hold, note, release, builds, argument, approval },
      ...(builds ? [] : releaseAfter(app, kind, release)),
    ],
    outcome: {
      repeat: false,
      state,
      job: { id: jobId, kind, status: 'queued' },
      ...(kind !== 'restart' && warningFor(app)),
      ...billingNotice(app, state, request.at),
    },
  };
}

/** What forbids every change to an app, whichever it is. */
export function barred(app: App, request: Omit<ChangeRequest, 'jobId'>): Refusal | undefined {
  if (app.state === 'deleting') return refuse.deleting();
  if (request.actor.type !== 'agent') return undefined;
  if (request.protected && !request.approval) return refuse.approvalRequired();
  // Belay gave up on a person's start, so it is still theirs to make.
  return app.liftingHold && !openJob(app) ? refuse.held() : undefined;
}

/** A hold also keeps agents from running the app's code beside it, as a preview. */
export const previewHold = (parent: App | undefined, { actor }: Asked): Refusal | undefined =>
  parent && isOnHold(parent) && actor.type === 'agent' ? refuse.parentHeld() : undefined;

function stateAfter(app: App, action: Action): AppStatus {
  if (action !== 'stop') return 'running';
  const open = openJob(app);
  // A stop that cuts the first build short leaves nothing that a start could run.
  return open?.unbuilt && open.from === 'not_deployed' ? 'not_deployed' : 'stopped';
}

/** A deploy that a stop cuts short does not come back with the next start. */
function releaseAfter(app: App, kind: Action, release: Release | undefined): AppEvent[] {
  if (bringsRelease({ kind })) {
    return (release ?? app.release) ? [{ type: 'release.changed', release: release ?? null }] : [];
  }
  return kind === 'stop' && app.job?.from !== 'not_deployed' ? releaseBack(app) : [];
}

function stateRefusal(
  app: App,
  action: Action,
  { byAgent, hold }: { byAgent: boolean; hold: boolean },
): Refusal | undefined {
  switch (app.state) {
    case 'not_deployed':
      return action === 'deploy' ? undefined : refuse.notDeployed();
    case 'running':
      return action === 'start' ? refuse.alreadyRunning() : undefined;
    case 'stopped':
      if (action === 'stop') {
        // A person may still put it on hold, or try again after a stop that failed.
        const worthIt = (hold && !app.held) || (!byAgent && app.job?.status === 'failed');
        return worthIt ? undefined : refuse.alreadyStopped();
      }
      if (app.held && byAgent) return refuse.held();
      return action === 'restart' ? refuse.stopped() : undefined;
    case 'expired':
      return !byAgent && action === 'start' ? undefined : refuse.expired();
    case 'unpaid':
      return refuse.unpaid();
    case 'deleting':
      return refuse.deleting();
  }
}
