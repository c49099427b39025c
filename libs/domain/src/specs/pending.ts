import type { AppEvent, AppView, Change, Spec } from '#contracts';
import { commandFor } from '../access/addresses.js';
import type { Scope } from '../access/grant.js';
import { type App, type Job, openJob, type PendingChange } from '../apps/app.js';
import { writes } from '../jobs/kinds/index.js';
import { assign, changeAt, compose, differs, fieldOf, invert, sameData, valuesOf } from './diff.js';
import { specOf } from './spec.js';
import { waitsForAnyJob } from './way-back.js';

/** All that the open job writes to a workload. Every other path is somebody else's. */
export const changesToApply = ({ pending }: App): Change[] =>
  pending.filter(({ attempted }) => attempted);

/** The record, without the changes that are still waiting for a job. */
export const specInEffect = (app: App): Spec => ({
  ...specOf(app),
  ...valuesOf(invert(app.pending.filter(({ attempted }) => !attempted))),
});

/** Nothing while a job is open, since that starts the process anew, or stops it. */
export function outdatedProcess(scope: Scope, app: App): AppView['outdated'] {
  const { from, to } = changeAt(app.pending, 'process') ?? {};
  if (!from || !to || app.state !== 'running' || openJob(app)) return undefined;
  const names = Object.keys({ ...from, ...to }) as (keyof typeof from)[];
  const settings = names.filter((name) => !sameData(from[name], to[name])).sort();
  return settings.length > 0 ? { command: commandFor(scope, from.command), settings } : undefined;
}

/**
 * @param app with the event applied
 * @param changes what the event changed in its spec
 */
export function trackPending(app: App, event: AppEvent, changes: Change[]): PendingChange[] {
  const pending: PendingChange[] = after(app, event, changes);
  return pending.filter((change) => change.attempted ?? differs(change));
}

function after(app: App, event: AppEvent, changes: Change[]): PendingChange[] {
  const { pending, job } = app;
  // What was read from the runtime is in effect already.
  if (event.type === 'workload.seen') return pending.filter(({ path }) => path !== 'release');
  if (event.type === 'env.changed' && event.kind === 'import') return pending;

  if (job && event.type === 'job.began') return attemptedBy(job, app);
  if (event.type === 'job.ended' && event.inEffect) return [];
  if (event.type === 'job.ended' && event.status === 'succeeded') {
    // A stop writes the image, but no variables.
    return pending.map((each) =>
      each.path === 'release' ? { ...each, attempted: undefined } : each,
    );
  }
  // The way back to a state is the job's own `from`.
  return compose(
    pending,
    changes.filter(({ path }) => path !== 'state'),
  );
}

function attemptedBy(job: Job, app: App): PendingChange[] {
  // A deploy of the version that the app has still writes it.
  const own = writes(job, 'release') ? { release: app.release ?? undefined } : {};
  return compose(app.pending, assign(specOf(app), own)).map((change) =>
    writes(job, fieldOf(change)) || waitsForAnyJob(change)
      ? { ...change, attempted: true }
      : change,
  );
}
