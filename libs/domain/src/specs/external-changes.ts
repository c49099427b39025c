import type { AppEvent, Change, Field, Recorded } from '#contracts';
import type { App } from '../apps/app.js';
import { compose, differs, fieldOf } from './diff.js';

const CAN_PUT_BACK: Record<Field, boolean> = {
  state: true,
  release: true,
  env: true,
  process: false,
  workload: false,
};

/**
 * The record follows the cluster, so what Belay last left is kept beside it: from a change by
 * somebody else, until that is taken back or Belay itself sets the same path.
 *
 * @param changes what the event changed in the app's spec
 */
export function trackExternalChanges(
  { externalChanges }: App,
  event: Recorded<AppEvent>,
  changes: Change[],
): Change[] {
  if (event.type === 'job.witnessed') {
    const added = event.changes.filter((change) => CAN_PUT_BACK[fieldOf(change)]);
    return compose(externalChanges, added).filter(differs);
  }
  if (event.actor.type === 'external') return externalChanges;
  const set = new Set(changes.map(({ path }) => path));
  // A deploy of the very version that somebody else has set makes that version Belay's.
  if (event.type === 'release.changed') set.add('release');
  return externalChanges.filter(({ path }) => !set.has(path));
}
