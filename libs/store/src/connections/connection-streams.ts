import sql from 'sql-template-tag';
import type { ConnectionEvent } from '#contracts';
import { type Connection, connectionNotification, evolveConnection } from '#domain';
import { json } from '../database/fragments.js';
import type { StreamKind } from '../events/stream.js';

export const CONNECTIONS: StreamKind<Connection, ConnectionEvent> = {
  table: 'connections',
  views: [],
  stateVersion: 2,
  first: 'connection.created',
  evolve: evolveConnection,
  notification: connectionNotification,
  project: (applied) =>
    applied.slice(-1).map(
      ({ state, version }) => sql`
        INSERT INTO connections (id, organization_id, revoked, version, state, state_version)
        VALUES (${state.id}, ${state.organizationId}, ${state.revoked}, ${version}, ${json(state)},
          ${CONNECTIONS.stateVersion})
        ON CONFLICT (id) DO UPDATE
        SET revoked = excluded.revoked, version = excluded.version, state = excluded.state`,
    ),
};
