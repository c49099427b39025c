import type { AppEvent, Drift, Refusal, StepAction } from '#contracts';
import { type App, openJob } from '../apps/app.js';
import { envChanged } from '../env/changes.js';
import { barred } from '../jobs/act.js';
import type { ChangeRequest } from '../jobs/request.js';
import { busy, held } from '../jobs/refusals.js';
import { keepDrift } from '../kubernetes/drift.js';
import { actionObstacle, envObstacle } from '../kubernetes/obstacles.js';

/** The part of an app's drift that Belay may undo, and why not the rest: git may own it. */
export function undoableDrift(app: App): { drift?: Drift; obstacle?: Refusal } {
  if (!app.drift) return {};
  const { state, release, variables } = app.drift;
  const ofHold = state === 'running' && app.held ? held() : undefined;
  const ofState =
    ofHold ?? (state && actionObstacle(app, state === 'running' ? 'start' : 'stop', true));
  const ofRelease = release && actionObstacle(app, 'rollback', true);
  const ofVariables = new Map(
    Object.keys(variables).map((name) => [name, envObstacle(app, [name])]),
  );
  return {
    drift: keepDrift(app.drift, {
      state: !ofState,
      release: !ofRelease,
      variable: (name) => !ofVariables.get(name),
    }),
    obstacle: [ofState, ofRelease, ...ofVariables.values()].find(Boolean),
  };
}

export function actionToUndo({ state, release }: Drift): StepAction {
  if (release) return 'rollback';
  if (state) return state === 'running' ? 'start' : 'stop';
  return 'env';
}

/** One job puts all of it back: with only half undone, the app may well not be healthy. */
export function decideUndoDrift(app: App, request: ChangeRequest): AppEvent[] | Refusal {
  const open = openJob(app);
  const { drift, obstacle } = undoableDrift(app);
  const refusal = barred(app, request) ?? (open && busy(open));
  if (refusal) return refusal;
  if (!drift) return obstacle ?? [];

  const { note, approval } = request;
  const { state = app.state, release, variables } = drift;
  const kind = actionToUndo(drift);
  const jobId = kind === 'env' && state !== 'running' ? undefined : request.jobId;
  const env = Object.keys(variables).length > 0 ? envChanged(app, 'undo', variables) : undefined;

  const events: AppEvent[] = env ? [{ ...env, note, approval, jobId }] : [];
  if (jobId) {
    const envVersion = env?.envVersion;
    events.push({ type: 'job.accepted', jobId, kind, state, release, envVersion, note, approval });
  }
  return release ? [...events, { type: 'release.changed', release }] : events;
}
