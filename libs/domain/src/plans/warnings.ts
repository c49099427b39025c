import type { MemberRole } from '#contracts';
import { may } from '../access/authorize.js';
import type { Connection } from '../connections/connection.js';
import type { Plan } from './plan.js';

/** How things stand now with the agent that asked for a plan. */
export interface Requester {
  connection: Connection;
  /** Null if the member who made the connection has left. */
  maker: { role: MemberRole; suspended: boolean } | null;
  /** A person has paused all agents. */
  paused: boolean;
  /** The ids of the plan's apps that are outside its grant. */
  ungranted: string[];
}

/** Why the agent could not ask for this plan now. A person may still apply it, and must know. */
export function planWarnings({ steps }: Plan, requester: Requester): string[] {
  const { connection, maker, paused, ungranted } = requester;
  if (connection.revoked || !maker) return ['Its connection is revoked.'];
  const { organizationId, suspended, frozenAt, role } = connection;
  const agent = { type: 'agent', organizationId, connection, readOnly: false, paused } as const;
  const lost = new Set(steps.flatMap(({ app }) => (ungranted.includes(app.id) ? app.path : [])));
  return [
    suspended && 'Its connection is suspended.',
    frozenAt !== null && 'Its connection is frozen.',
    lost.size > 0 && `Its connection is no longer granted ${[...lost].join(', ')}.`,
    !may({ ...agent, makerRole: 'owner' }, 'plan') && `Its role is now ${role}.`,
    maker.suspended && 'The member who made its connection is suspended.',
    maker.role === 'restricted' && 'The member who made its connection may now only read.',
    paused && 'All agents are paused.',
  ].filter((warning) => warning !== false);
}
