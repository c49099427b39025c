import type { Actor, MemberRole } from '#contracts';
import type { Connection } from '../connections/connection.js';

export interface AgentPrincipal {
  type: 'agent';
  organizationId: string;
  connection: Connection;
  readOnly: boolean;
  /** Today's role of the member who made the connection. */
  makerRole: MemberRole;
}

export interface MemberPrincipal {
  type: 'member';
  organizationId: string;
  id: string;
  name: string;
  role: MemberRole;
  credential: 'session' | 'read-write-key' | 'read-key';
  /** False for a key that may tighten a guard, but not loosen one. */
  guards: boolean;
}

/** A caller, with all that decides what it may do at this moment. */
export type Principal =
  AgentPrincipal | MemberPrincipal | { type: 'system'; organizationId: string };

export function actorOf(principal: Principal): Actor {
  switch (principal.type) {
    case 'agent': {
      const { id, agent, name } = principal.connection;
      return { type: 'agent', agent, connection: { id, name } };
    }
    case 'member':
      return { type: 'member', id: principal.id, name: principal.name };
    case 'system':
      return { type: 'system' };
  }
}
