import type { AppEvent, Change } from '#contracts';
import { type App, bringsRelease, type PendingChange } from '../apps/app.js';
import { assign, compose, differs, invert } from './diff.js';
import { specOf } from './spec.js';

/** The changes that lead from the record back to what last ran. */
export const wayBack = ({ pending }: App): Change[] => invert(pending.filter(differs));

/** All that the open job writes to a workload. Every other path is somebody else's. */
export const changesToApply = ({ pending }: App): Change[] =>
  pending.filter(({ attempted }) => attempted);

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

  if (event.type === 'job.began') {
    // A deploy of the version that the app has still writes it.
    const own = job && bringsRelease(job) ? { release: app.release ?? undefined } : {};
    return compose(pending, assign(specOf(app), own)).map((change) =>
      change.path in own || change.path !== 'release' ? { ...change, attempted: true } : change,
    );
  }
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
