import type { AgentRole, ConnectionEvent, Grant, Limits, OAuthRequest, Recorded } from '#contracts';
import { secondsBetween } from '../decision.js';

export interface Connection {
  id: string;
  organizationId: string;
  agent: string;
  name: string;
  role: AgentRole;
  grant: Grant;
  limits: Limits;
  oauth: OAuthRequest | null;
  createdBy: string;
  createdAt: string;
  // Three facts rather than one status, so that suspending and resuming cannot lift a freeze.
  frozenAt: string | null;
  /** The `changesPerHour` that it went past, while it is frozen. */
  passedLimit: number | null;
  suspended: boolean;
  revoked: boolean;
  /** When its latest changes were accepted. */
  changes: string[];
}

export const changesInLastHour = (connection: Connection, at: string): string[] =>
  connection.changes.filter((change) => secondsBetween(change, at) < 3600);

export function evolveConnection(
  connection: Connection | undefined,
  event: Recorded<ConnectionEvent>,
): Connection {
  if (event.type === 'connection.created') {
    const { connectionId: id, organizationId, agent, name, role, grant, limits, createdBy } = event;
    return {
      id,
      organizationId,
      agent,
      name,
      role,
      grant,
      limits,
      createdBy,
      oauth: event.oauth ?? null,
      createdAt: event.at,
      frozenAt: null,
      passedLimit: null,
      suspended: false,
      revoked: false,
      changes: [],
    };
  }
  if (!connection) throw new Error(`${event.type} came before connection.created`);

  switch (event.type) {
    case 'connection.updated':
      return {
        ...connection,
        name: event.name ?? connection.name,
        role: event.role ?? connection.role,
        grant: event.grant ?? connection.grant,
        limits: event.limits ?? connection.limits,
      };
    case 'connection.change-counted':
      return { ...connection, changes: [...changesInLastHour(connection, event.at), event.at] };
    case 'connection.frozen':
      return { ...connection, frozenAt: event.at, passedLimit: connection.limits.changesPerHour };
    case 'connection.freeze-lifted':
      return { ...connection, frozenAt: null, passedLimit: null, changes: [] };
    case 'connection.suspended':
      return { ...connection, suspended: true };
    case 'connection.resumed':
      return { ...connection, suspended: false };
    case 'connection.revoked':
      return { ...connection, revoked: true };
  }
}
