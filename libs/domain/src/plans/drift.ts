import type { AppEvent, Change, Refusal, StepAction } from '#contracts';
import { type App, openJob } from '../apps/app.js';
import type { PastChange } from '../diagnosis/finding.js';
import type { History } from '../diagnosis/suspects.js';
import { meansStopped } from '../diagnosis/topics.js';
import { envChanged } from '../env/changes.js';
import { barred } from '../jobs/act.js';
import type { ChangeRequest } from '../jobs/request.js';
import { busy, held } from '../jobs/refusals.js';
import { actionObstacle, envObstacle } from '../kubernetes/obstacles.js';
import { placementOf } from '../kubernetes/workload.js';
import { invert, sameData, valuesOf } from '../specs/diff.js';
import { namesIn, variablesOf } from '../specs/spec.js';
import type { RawDifference } from '../timeline/differences.js';
import { kindOf } from '../timeline/snapshot.js';

/** The changes that would undo the external ones, as far as Belay may, and why not the rest: git may own it. */
export function undoableDrift(app: App): { changes: Change[]; obstacle?: Refusal } {
  const tried = invert(app.externalChanges)
    .sort((one, other) => rank(one) - rank(other))
    .map((change) => ({ change, obstacle: obstacleTo(app, change) }));
  return {
    changes: tried.filter(({ obstacle }) => !obstacle).map(({ change }) => change),
    obstacle: tried.find(({ obstacle }) => obstacle)?.obstacle,
  };
}

/**
 * The changes that a restore must go back past, oldest first, if something has drifted that the record does not
 * hold. A value has drifted if it is not what Belay last set, or else what it was before the first of them.
 */
export function driftBeyondRecord(app: App, { changes }: History): PastChange[] {
  const oldest = changes.filter(({ reverted }) => !reverted).reverse();
  const values = new Map<string, { kept: unknown; now: unknown }>();
  for (const { byJob, restores, differences } of oldest) {
    for (const difference of differences.filter((each) => !isInRecord(app, each))) {
      const { object, path, from, to } = difference;
      const known = values.get(`${object} ${path}`) ?? { kept: from?.value };
      values.set(`${object} ${path}`, {
        kept: byJob && !restores ? to?.value : known.kept,
        now: to?.value,
      });
    }
  }
  const hasDrifted = [...values.values()].some(({ kept, now }) => !sameData(kept, now));
  return hasDrifted ? oldest.slice(oldest.findIndex(({ byJob }) => !byJob)) : [];
}

/**
 * Whether Belay's record of the app covers the difference. A Secret and a restart's annotation
 * count too, since they are no drift.
 */
function isInRecord(app: App, { object, path, from, to }: RawDifference): boolean {
  const own = `containers/${placementOf(app).container}/`;
  const isLiteral = [from, to].every((leaf) => typeof leaf?.value !== 'object');
  return (
    kindOf(object) === 'secret' ||
    path.endsWith('/restartedAt') ||
    path === `${own}image` ||
    (path.startsWith(`${own}env/`) && isLiteral) ||
    [from, to].some((leaf) => meansStopped(path, leaf?.value))
  );
}

export const restoreObstacle = (app: App): Refusal | undefined =>
  app.held ? held() : actionObstacle(app, 'restore', true);

/** Only one obstacle is reported, so the weightiest comes first. */
const rank = ({ path }: Change): number => -['release', 'state'].indexOf(path);

function obstacleTo(app: App, change: Change): Refusal | undefined {
  const action = actionToUndo([change]);
  if (action === 'env') return envObstacle(app, namesIn([change]));
  return action === 'start' && app.held ? held() : actionObstacle(app, action, true);
}

export function actionToUndo(changes: Change[]): StepAction {
  const { state, release } = valuesOf(changes);
  if (release) return 'rollback';
  if (state) return state === 'running' ? 'start' : 'stop';
  return 'env';
}

/** One job puts all of it back: with only half undone, the app may well not be healthy. */
export function decideUndoDrift(app: App, request: ChangeRequest): AppEvent[] | Refusal {
  const open = openJob(app);
  const { changes, obstacle } = undoableDrift(app);
  const refusal = barred(app, request) ?? (open && busy(open));
  if (refusal) return refusal;
  if (changes.length === 0) return obstacle ?? [];

  const { note, approval } = request;
  const { state = app.state, release } = valuesOf(changes);
  const variables = variablesOf(changes);
  const kind = actionToUndo(changes);
  const jobId = kind === 'env' && state !== 'running' ? undefined : request.jobId;
  const env = Object.keys(variables).length > 0 ? envChanged(app, 'undo', variables) : undefined;

  const events: AppEvent[] = env ? [{ ...env, note, approval, jobId }] : [];
  if (jobId) {
    const envVersion = env?.envVersion;
    events.push({ type: 'job.accepted', jobId, kind, state, release, envVersion, note, approval });
  }
  return release ? [...events, { type: 'release.changed', release }] : events;
}
