import { Refusal } from '#contracts';
import type { PastChange } from '../diagnosis/finding.js';
import type { History } from '../diagnosis/suspects.js';

/** The changes from this one on, oldest first. Empty if there is no such change. */
export const changesFrom = ({ changes }: History, id: string): PastChange[] =>
  changes.slice(0, changes.findIndex((change) => change.id === id) + 1).reverse();

/** The change itself if the spec before it was good, else the latest earlier one of which that holds. */
export function lastGoodPoint({ changes }: History, id: string): PastChange | undefined {
  const index = changes.findIndex((change) => change.id === id);
  return changes.find(({ wasGood }, place) => index >= 0 && place >= index && wasGood);
}

/** Why the app cannot go back to before this change. */
export function restorePointRefusal(
  history: History,
  appId: string,
  id: string,
): Refusal | undefined {
  if (changesFrom(history, id).length === 0) {
    return new Refusal('not-found', "`before` is none of the latest changes to the app's spec.", {
      advice: "list_changes gives their ids. An autoscaler's steps cannot be undone.",
    });
  }
  const before = lastGoodPoint(history, id)?.id;
  if (before === id) return undefined;
  const why = 'The spec before that change never proved good';
  return before === undefined
    ? new Refusal('never-good', `${why}, and Belay knows no earlier one that did.`, {
        advice: 'Tell a person what you found.',
      })
    : new Refusal('never-good', `${why}. The last one that did is the spec before ${before}.`, {
        advice: 'Send `next` to go back to that.',
        next: { tool: 'restore_app', arguments: { app: appId, before } },
      });
}
