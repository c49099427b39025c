import sql from 'sql-template-tag';
import type { IncidentEvent } from '#contracts';
import { evolveIncident, type Incident, incidentNotification } from '#domain';
import { json } from '../database/fragments.js';
import type { StreamKind } from '../events/stream.js';

export const INCIDENTS: StreamKind<Incident, IncidentEvent> = {
  table: 'incidents',
  views: [],
  stateVersion: 1,
  first: 'incident.opened',
  evolve: evolveIncident,
  notification: incidentNotification,
  project: (applied) =>
    applied.slice(-1).map(
      ({ state, version }) => sql`
        INSERT INTO incidents (id, organization_id, app_id, check_id, open, version, state, state_version)
        VALUES (${state.id}, ${state.organizationId}, ${state.appId}, ${state.check.id},
          ${state.status === 'open'}, ${version}, ${json(state)},
          ${INCIDENTS.stateVersion})
        ON CONFLICT (id) DO UPDATE
        SET open = excluded.open, version = excluded.version, state = excluded.state`,
    ),
};
