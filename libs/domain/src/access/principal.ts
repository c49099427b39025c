import type { Actor, AlertSourceView, MemberRole } from '#contracts';
import type { Connection } from '../connections/connection.js';

export interface AgentPrincipal {
  type: 'agent';
  organizationId: string;
  connection: Connection;
  readOnly: boolean;
  /** Today's role of the member who made the connection. */
  makerRole: MemberRole;
  /** A person has paused all of the organization's agents. */
  paused: boolean;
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

export interface AlertSourcePrincipal {
  type: 'alert-source';
  organizationId: string;
  source: Pick<AlertSourceView, 'id' | 'name' | 'environments' | 'cluster'>;
}

/** A caller, with all that decides what it may do at this moment. */
export type Principal =
  | AgentPrincipal
  | MemberPrincipal
  | AlertSourcePrincipal
  | { type: 'system'; organizationId: string };

export function actorOf(principal: Principal): Actor {
  switch (principal.type) {
    case 'agent': {
      const { id, agent, name } = principal.connection;
      return { type: 'agent', agent, connection: { id, name } };
    }
    case 'member':
      return { type: 'member', id: principal.id, name: principal.name };
    case 'alert-source':
      return { type: 'external' };
    case 'system':
      return { type: 'system' };
  }
}

export const agentName = ({ agent, name }: { agent: string; name: string }): string =>
  `"${agent}" (${name})`;

export function actorName(actor: Actor): string {
  if (actor.type === 'agent') return agentName({ agent: actor.agent, name: actor.connection.name });
  if (actor.type === 'external') return 'another source';
  return actor.type === 'member' ? actor.name : 'Belay';
}

export const connectionIdOf = (actor: Actor | undefined): string | undefined =>
  actor?.type === 'agent' ? actor.connection.id : undefined;
