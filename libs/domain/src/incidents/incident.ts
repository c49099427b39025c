import type {
  IncidentEvent,
  IncidentOpened,
  IncidentView,
  Notification,
  NotifiedIncident,
  Recorded,
} from '#contracts';

export interface Incident
  extends
    Omit<IncidentView, 'appPath' | 'title' | 'changes'>,
    Pick<IncidentOpened, 'organizationId' | 'after'> {
  /** The connection that last paged people about it. */
  pagedBy?: string;
}

/** An agent escalates after it has tried something, so the story of its incident begins earlier. */
const BEFORE_ESCALATING_MS = 3_600_000;

export function evolveIncident(
  incident: Incident | undefined,
  event: Recorded<IncidentEvent>,
): Incident {
  if (event.type === 'incident.opened') return opened(event);
  if (!incident) throw new Error(`${event.type} came before incident.opened`);
  const act = { by: event.actor, at: event.at };

  switch (event.type) {
    case 'incident.escalated': {
      const { summary, findings, pages, actor } = event;
      const { count = 0, pagedAt = null } = incident.escalation ?? {};
      return {
        ...incident,
        escalation: {
          ...act,
          summary,
          findings,
          count: count + 1,
          pagedAt: pages ? act.at : pagedAt,
        },
        // A new page waits for somebody to take it.
        acknowledged: pages ? null : incident.acknowledged,
        pagedBy: pages && actor.type === 'agent' ? actor.connection.id : incident.pagedBy,
      };
    }
    case 'incident.acknowledged':
      return { ...incident, acknowledged: act };
    case 'incident.answered':
      return {
        ...incident,
        acknowledged: incident.acknowledged ?? act,
        answer: { ...act, text: event.text },
      };
    case 'incident.resolved':
      return { ...incident, status: 'resolved', resolvedAt: act.at, resolution: event.resolution };
  }
}

function opened(event: Recorded<IncidentOpened>): Incident {
  const {
    incidentId: id,
    organizationId,
    appId,
    source,
    check,
    alert,
    detail,
    failingSince,
    after,
  } = event;
  return {
    id,
    organizationId,
    appId,
    source,
    check,
    alert,
    detail,
    failingSince,
    after,
    status: 'open',
    openedAt: event.at,
    escalation: null,
    acknowledged: null,
    answer: null,
    resolvedAt: null,
    resolution: null,
  };
}

export const incidentTitle = ({
  source,
  check,
  alert,
}: Pick<Incident, 'source' | 'check' | 'alert'>): string =>
  check?.name ??
  alert?.name ??
  (source === 'health' ? 'The app is down' : 'An agent asks for help');

/** From when until when what happens to the app belongs to an incident. With no end, it goes on. */
export function spanOf({
  source,
  failingSince,
  resolvedAt,
}: Pick<Incident, 'source' | 'failingSince' | 'resolvedAt'>): { since: Date; until?: Date } {
  return {
    since: new Date(Date.parse(failingSince) - (source === 'agent' ? BEFORE_ESCALATING_MS : 0)),
    until: resolvedAt ? new Date(resolvedAt) : undefined,
  };
}

export function incidentNotification(
  incident: Incident,
  event: IncidentEvent,
): Notification | undefined {
  const about = { appId: incident.appId, incident: notified(incident) };
  switch (event.type) {
    case 'incident.opened':
      // Its escalation follows at once, and decides whether people are told.
      return incident.source === 'agent' ? undefined : { type: event.type, ...about };
    case 'incident.resolved':
      return { type: event.type, ...about };
    case 'incident.escalated':
      if (!event.pages || !incident.escalation) return undefined;
      return {
        type: event.type,
        ...about,
        actor: incident.escalation.by,
        summary: event.summary,
        findings: event.findings?.map(({ cause, app }) => ({ cause, app })) ?? null,
        isLastPage: event.pages === 'last',
      };
    case 'incident.acknowledged':
    case 'incident.answered':
      return undefined;
  }
}

function notified(incident: Incident): NotifiedIncident {
  const { id, source, check, alert, detail, failingSince, resolution, escalation } = incident;
  return {
    id,
    source,
    check: check && { id: check.id, name: check.name, kind: check.kind },
    alert: alert
      ? { name: alert.name, severity: alert.severity, summary: alert.summary }
      : undefined,
    detail,
    failingSince,
    resolution,
    paged: escalation?.pagedAt ? true : undefined,
  };
}
