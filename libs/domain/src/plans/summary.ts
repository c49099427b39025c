import type { Change, StepChanges } from '#contracts';
import { changeAt } from '../specs/diff.js';
import { namesIn } from '../specs/spec.js';

/** Changes as a plan shows them. A value that is set again has a new id, so nobody learns that it is the same. */
export function summarize(changes: Change[]): StepChanges {
  const [state, release] = [changeAt(changes, 'state'), changeAt(changes, 'release')];
  const names = (holds: (change: Change) => unknown): string[] => namesIn(changes.filter(holds));
  const env = {
    added: names(({ from }) => !from),
    changed: names(({ from, to }) => from && to),
    removed: names(({ to }) => !to),
  };
  return {
    state: state?.from && state.to && { from: state.from, to: state.to },
    version: release?.to && { from: release.from?.version ?? null, to: release.to.version },
    env: namesIn(changes).length > 0 ? env : undefined,
  };
}
