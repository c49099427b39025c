import { type IncidentDetail, type IncidentEscalated, Refusal, type Resolution } from '#contracts';
import type { Incident } from './incident.js';

export const PAGES_PER_HOUR = 5;

/** An older incident is not joined: one that people forgot to close must not hide the next outage. */
const JOINS_FOR_MS = 24 * 3_600_000;

type Open = Pick<Incident, 'id' | 'escalation'>;

export interface Escalating {
  /** The one that the agent named. */
  named?: Open;
  /** The app's open incidents about its current trouble, the best match first. */
  open: Open[];
  /** How often the connection has paged people in the last hour. */
  pages: number;
  at: string;
}

export interface Handover extends Pick<IncidentEscalated, 'pages'> {
  /** Undefined if one must be opened. */
  incidentId?: string;
  joined: boolean;
}

/** People have been paged about it, and lately. */
export const isPaged = ({ escalation }: Open, at: string): boolean =>
  Date.parse(at) - Date.parse(escalation?.pagedAt ?? '') < JOINS_FOR_MS;

/** Which incident an escalation goes to, and whether it pages people. */
export function decideEscalation({ named, open, pages, at }: Escalating): Handover {
  const paged = open.find((incident) => isPaged(incident, at));
  if (paged) return { incidentId: paged.id, joined: true, pages: false };
  const left = PAGES_PER_HOUR - pages;
  return {
    incidentId: (named ?? open[0])?.id,
    joined: false,
    pages: left === 1 ? 'last' : left > 0,
  };
}

export const incidentClosed = (advice?: string): Refusal =>
  new Refusal('wrong-state', 'That incident is closed.', { advice });

/** Whether a person's answer is newer than all that agents have said and done. */
export function hasNewAnswer({ answer, escalation, tried }: IncidentDetail): boolean {
  const acted = tried.find(({ actor }) => actor.type === 'agent')?.createdAt;
  return answer !== null && [escalation?.at, acted].every((at = '') => at <= answer.at);
}

/** After any other ending the app may still be broken, and an agent could silence a page by stopping the app. */
export const endsPage = (resolution: Resolution | null): boolean =>
  resolution === 'recovered' || resolution === 'closed' || resolution === 'app-deleted';
