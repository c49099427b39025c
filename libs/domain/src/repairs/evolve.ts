import type { AppEvent, JobAccepted, Recorded } from '#contracts';
import type { App } from '../apps/app.js';
import { baseOf } from './bounds.js';

/** The oldest go first, but never the one that a revert would return to. */
const VALUES_KEPT = 50;

/** @param app with the event applied */
export function trackRepairs(app: App, event: Recorded<AppEvent>): Partial<App> {
  const { job, unsettledRepairs = [] } = app;
  if (event.type === 'job.accepted' && event.repair) {
    return event.kind === 'restore' ? { restoredAt: event.at } : { agentMoves: moved(app, event) };
  }
  if (event.type === 'job.began' && job?.repair?.objects.length) {
    return { unsettledRepairs: [...unsettledRepairs, job.repair.id] };
  }
  const hasSettled =
    event.type === 'job.ended' &&
    (event.inEffect || event.tookBack || event.status === 'succeeded');
  return hasSettled ? { unsettledRepairs: undefined } : {};
}

/** A person's value is only taken off the list: should their job be reverted, the old base still holds. */
function moved(app: App, { repair, actor, approval }: Recorded<JobAccepted>): App['agentMoves'] {
  const moves = { ...app.agentMoves };
  for (const move of repair?.moves ?? []) {
    const { path, from, to } = move;
    const known = moves[path];
    if (actor.type === 'agent' && !approval) {
      const earlier =
        from !== undefined && known?.values.includes(from) ? [...known.values, from] : [];
      const values = [...earlier, to].filter(
        (value, index, all) => all.lastIndexOf(value) === index,
      );
      moves[path] = { base: baseOf(app, move), values: values.slice(-VALUES_KEPT) };
    } else if (known && from !== to) {
      moves[path] = { ...known, values: known.values.filter((value) => value !== to) };
    }
  }
  return moves;
}
