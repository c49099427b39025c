import type { AppEvent } from '#contracts';
import type { App } from './app.js';

type Hold = Pick<App, 'held' | 'liftingHold'>;

/** A hold binds agents until a person's start has ended. */
export const isOnHold = ({ held, liftingHold }: Hold): boolean => held || liftingHold === true;

/** A hold lasts until the app really runs again: a start that is cancelled or replaced lifts none. */
export function trackHold(before: App, app: App, event: AppEvent): Hold {
  const placed = event.type === 'job.accepted' && event.hold === true;
  if (!placed && !isOnHold(before)) return { held: false };
  if (app.state === 'stopped') return { held: true, liftingHold: undefined };
  const runs = event.type === 'workload.seen' || (event.type === 'job.ended' && !app.interrupted);
  return { held: false, liftingHold: runs ? undefined : true };
}
