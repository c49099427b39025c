import sql from 'sql-template-tag';
import type { IncidentEvent } from '#contracts';
import { evolveIncident, type Incident, incidentNotification } from '#domain';
import { json } from '../database/fragments.js';
import type { StreamKind } from '../events/stream.js';

export const INCIDENTS: StreamKind<Incident, IncidentEvent> = {
  table: 'incidents',
  views: [],
  stateVersion: 2,
  upcasts: {
    // At first only checks opened incidents.
    'incident.opened': [{ toNext: (data) => ({ ...data, source: 'check', alert: null }) }],
  },
  first: 'incident.opened',
  evolve: evolveIncident,
  notification: incidentNotification,
  project: (applied) =>
    applied.slice(-1).map(
      ({ state, version }) => sql`
        INSERT INTO incidents (id, organization_id, app_id, source, check_id, open, escalated, paged_by, paged_at,
          version, state, state_version)
        VALUES (${state.id}, ${state.organizationId}, ${state.appId}, ${state.source}, ${state.check?.id ?? null},
          ${state.status === 'open'}, ${state.escalation !== null}, ${state.pagedBy ?? null},
          ${state.escalation?.pagedAt ?? null}, ${version}, ${json(state)}, ${INCIDENTS.stateVersion})
        ON CONFLICT (id) DO UPDATE
        SET open = excluded.open, escalated = excluded.escalated, paged_by = excluded.paged_by,
          paged_at = excluded.paged_at, version = excluded.version, state = excluded.state`,
    ),
};
