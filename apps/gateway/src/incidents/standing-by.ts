import type { IncidentFilter, IncidentView, Page, PageQuery, Refusal } from '#contracts';
import type { Scope } from '#domain';
import type { Incidents } from '#store';
import { waitSecondsFor, waitUntil } from '../calls/wait.js';

export const WaitForIncident = waitSecondsFor('one that matches');

/** A page of incidents, as soon as it holds one or the time is up. */
export async function awaitIncidents(
  incidents: Incidents,
  scope: Scope,
  { waitSeconds, ...query }: IncidentFilter & PageQuery & { waitSeconds: number },
): Promise<Page<IncidentView> | Refusal> {
  const look = (): Promise<Page<IncidentView>> => incidents.list(scope, query);
  return waitUntil(({ items }) => items.length > 0, await look(), waitSeconds, look);
}
