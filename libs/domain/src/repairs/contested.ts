import { type Action, Refusal } from '#contracts';
import type { App } from '../apps/app.js';
import { type PastChange, timeInWords } from '../diagnosis/finding.js';
import type { History } from '../diagnosis/suspects.js';
import { meansStopped, topicOf } from '../diagnosis/topics.js';
import { writes } from '../jobs/kinds/index.js';
import { sameData } from '../specs/diff.js';
import { isAt, type RawDifference } from '../timeline/differences.js';

const DAY_MS = 24 * 3_600_000;

/** Without a restore in the last two days nothing is contested, and the timeline need not be read. */
export const mayBeContested = ({ restoredAt }: App, now: number): boolean =>
  restoredAt !== undefined && now - Date.parse(restoredAt) <= 2 * DAY_MS;

/**
 * Somebody outside who makes a change again, within a day of its restore, means it. For a day no agent
 * changes that value, by any tool.
 *
 * @param touches whether the call would change that value
 */
export function contestedRefusal(
  { changes, now }: History,
  touches: (difference: RawDifference) => boolean,
): Refusal | undefined {
  for (const [index, change] of changes.entries()) {
    if (change.byJob || now - change.at > DAY_MS) continue;
    const [later, earlier] = [changes.slice(0, index), changes.slice(index + 1)];
    const again = change.differences.find(
      (each) =>
        touches(each) &&
        earlier.some((other) => change.at - other.at <= DAY_MS && undid(other, each)) &&
        !later.some(({ byJob, differences }) => !byJob && differences.some(isAt(each))),
    );
    if (!again) continue;
    const place = `${again.object} ${again.path}`.trim();
    const message = `${place} was restored, and somebody outside Belay changed it again at ${timeInWords(change.at)}. They seem to mean it, so for a day only a person can change it.`;
    return new Refusal('contested', message, { advice: 'Tell a person what you found.' });
  }
  return undefined;
}

/** For an action that is no repair, and so has no differences to go by. */
export const actionContested = (history: History, app: App, kind: Action): Refusal | undefined =>
  contestedRefusal(
    history,
    (each) =>
      (writes({ kind }, 'release') && topicOf(each) === 'image') ||
      (app.state === 'stopped' &&
        writes({ kind }, 'state') &&
        meansStopped(each.path, each.to?.value)),
  );

/** A variable would also override a ConfigMap's key of its name. */
export const namesContested = (history: History, names: string[]): Refusal | undefined =>
  contestedRefusal(
    history,
    (each) =>
      ['env', 'config'].includes(topicOf(each)) &&
      names.includes(each.path.split('/').at(-1) ?? ''),
  );

const undid = (
  { restores, reverted, differences }: PastChange,
  difference: RawDifference,
): boolean =>
  restores === true &&
  !reverted &&
  differences
    .filter(isAt(difference))
    .some(({ from }) => sameData(from?.value, difference.to?.value));
