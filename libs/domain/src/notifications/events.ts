import type { AppEvent, ConnectionEvent, Notification } from '#contracts';
import type { App } from '../apps/app.js';
import { termsOf } from '../billing/billing.js';
import type { Connection } from '../connections/connection.js';

// Which events people are told about. Each takes the state that the event led to.

export function appNotification(app: App, event: AppEvent): Notification | undefined {
  if (event.type === 'billing.lapsed' && app.billing) {
    return { type: `app.${event.state}`, appId: app.id, billing: termsOf(app.billing) };
  }
  if (event.type !== 'job.ended' || !app.job) return undefined;
  const { status, summary } = event;
  if (status !== 'failed' && status !== 'reverted') return undefined;
  const { id, kind, actor } = app.job;
  const note = app.job.note ?? undefined;
  return { type: 'job.failed', appId: app.id, job: { id, kind, status, summary, actor, note } };
}

export function connectionNotification(
  { id, agent, name, createdBy, limits }: Connection,
  event: ConnectionEvent,
): Notification | undefined {
  if (event.type !== 'connection.frozen') return undefined;
  const { changesPerHour } = limits;
  return { type: event.type, connection: { id, agent, name, createdBy }, changesPerHour };
}
