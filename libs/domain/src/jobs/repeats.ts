import type { Acceptance, AppEvent, Approval, Recorded } from '#contracts';
import type { App, RecentCall } from '../apps/app.js';
import { type Asked, secondsBetween } from '../decision.js';
import { applies, namesOf } from '../env/changes.js';
import { versionsIn } from '../env/history.js';

const REPEAT_SECONDS = 120;
const UNDONE = 'A person has undone that change. Ask them before you make it again.';

const stillRecent = (calls: RecentCall[], at: string): RecentCall[] =>
  calls.filter((call) => secondsBetween(call.at, at) < REPEAT_SECONDS);

/** How much longer the same call repeats one that was accepted then. */
export const repeatSecondsLeft = (acceptedAt: string, at: string): number =>
  Math.ceil(REPEAT_SECONDS - secondsBetween(acceptedAt, at));

export const requestOf = (action: string, argument?: string | number): string =>
  argument === undefined ? action : `${action} ${argument}`;

/** The earlier call that this one repeats. People's calls repeat only by an idempotency key. */
export function findRepeat(
  app: App,
  { actor, at, approval }: Asked & { approval?: Approval },
  request: string,
): { first: RecentCall; acceptance: Acceptance } | undefined {
  if (actor.type !== 'agent' || approval) return undefined;
  const first = stillRecent(app.recentCalls, at).find(
    (call) => call.connectionId === actor.connection.id && call.request === request,
  );
  if (!first) return undefined;
  const acceptedAgainInSeconds = repeatSecondsLeft(first.at, at);
  const acceptance = { repeat: true, acceptedAgainInSeconds, state: app.state };
  return { first, acceptance: first.undone ? { ...acceptance, warning: UNDONE } : acceptance };
}

export function rememberCalls(app: App, event: Recorded<AppEvent>): RecentCall[] {
  const { actor, at } = event;
  const calls = stillRecent(app.recentCalls, at);
  const remember = (call: Omit<RecentCall, 'connectionId' | 'at'>): RecentCall[] =>
    actor.type === 'agent' ? [{ ...call, connectionId: actor.connection.id, at }] : [];

  // oxlint-disable-next-line typescript/switch-exhaustiveness-check -- Few events are a call that can be repeated.
  switch (event.type) {
    case 'job.accepted': {
      if (event.kind === 'env' || event.approval) return calls;
      const job = { id: event.jobId, kind: event.kind, status: 'queued' } as const;
      return [...calls, ...remember({ request: requestOf(event.kind, event.argument), job })];
    }
    case 'job.turned-back':
      return [...calls, ...remember({ request: requestOf('cancel', event.jobId) })];
    case 'job.stepped':
    case 'job.began':
    case 'job.ended': {
      const status = event.type === 'job.ended' ? event.status : 'running';
      const updated = calls.map((call): RecentCall =>
        call.job?.id === event.jobId ? { ...call, job: { ...call.job, status } } : call,
      );
      // A cancel that leaves its job in effect has no `job.turned-back` to be remembered by.
      const isLeft = event.type === 'job.ended' && status === 'cancelled' && event.inEffect;
      return isLeft
        ? [...updated, ...remember({ request: requestOf('cancel', event.jobId) })]
        : updated;
    }
    case 'preview.created': {
      const job = { id: event.jobId, kind: 'deploy', status: 'queued' } as const;
      const { preview, version } = event;
      return [...calls, ...remember({ request: requestOf('preview', version), job, preview })];
    }
    case 'preview.extended':
      return [...calls, ...remember({ request: requestOf('extend', event.hours) })];
    case 'env.changed': {
      // A change that was taken back stays a repeat: a retry would break the app again, or
      // overrule the person who cancelled or undid it.
      if (event.kind === 'reversal' && actor.type !== 'agent') return calls;
      const others = calls.filter((call) => !call.env);
      const versions = [event.undoes, ...versionsIn(event.undoesByName ?? {})];
      const undone = calls.find(({ env }) => env && versions.includes(env.envVersion));
      if (undone) return [...others, { ...undone, undone: true }];
      const { fingerprint: request, jobId, notSet, envVersion } = event;
      if (request === undefined) return others;
      const env = { ...namesOf(event.after), notSet, envVersion, applies: applies(app) };
      const job = jobId ? ({ id: jobId, kind: 'env', status: 'queued' } as const) : undefined;
      return [...others, ...remember({ request, env, job })];
    }
    default:
      return calls;
  }
}
