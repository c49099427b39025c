import {
  AgentRole,
  type MemberRole,
  type OAuthRequest,
  type Permission,
  Refusal,
} from '#contracts';
import { statusRefusal } from '../connections/status.js';
import type { AgentPrincipal, MemberPrincipal, Principal } from './principal.js';

const READING: Permission[] = ['read', 'plan', 'escalate'];

const AGENT_ROLES: Record<AgentRole, Permission[]> = {
  reader: READING,
  operator: [...READING, 'operate', 'env'],
  deployer: [...READING, 'operate', 'deploy'],
  maintainer: [...READING, 'operate', 'env', 'deploy'],
  responder: [...READING, 'operate', 'env', 'deploy', 'repair'],
  caller: ['models'],
};

const ADMINISTRATION: Permission[] = [
  ...AGENT_ROLES.responder,
  'models',
  'configure',
  'guards',
  'manage-access',
  'own-account',
];

const MEMBER_ROLES: Record<MemberRole, Permission[]> = {
  owner: [...ADMINISTRATION, 'billing'],
  admin: ADMINISTRATION,
  restricted: ['read', 'own-account'],
};

const CHANGES_NOTHING: Permission[] = ['read', 'models'];

const CHANGES_APPS: Permission[] = ['operate', 'env', 'deploy', 'repair'];

/** Every permission that changes apps needs the `operate` scope, and `repair` needs its own too. */
function neverAsked(
  permission: Permission,
  oauth: OAuthRequest | null | undefined,
): string | undefined {
  if (!oauth || !CHANGES_APPS.includes(permission)) return undefined;
  const lacksRepair = permission === 'repair' && !oauth.repairRequested;
  if (oauth.operateRequested && !lacksRepair) return undefined;
  const scope = lacksRepair ? 'repair' : 'operate';
  return `This connection never asked for the "${scope}" scope, and cannot be given it. Connect again, asking for it.`;
}

export function scopeRefusal(
  role: AgentRole,
  oauth: OAuthRequest | null | undefined,
): Refusal | undefined {
  const why = AGENT_ROLES[role].map((permission) => neverAsked(permission, oauth)).find(Boolean);
  return why === undefined ? undefined : new Refusal('wrong-state', why);
}

/** No key has these, so an agent that finds a key cannot widen its own access. */
const NEEDS_SESSION: Permission[] = ['manage-access', 'own-account'];

export const NO_WAY_AROUND =
  'No other tool or id will help. Tell a person what you needed, and why.';

/** Refuses a connection that is not active, a permission that the principal lacks, and a paused agent's change. */
export function authorize(principal: Principal, permission: Permission): Refusal | undefined {
  const barred = principal.type === 'agent' ? statusRefusal(principal.connection) : undefined;
  return barred ?? permissionRefusal(principal, permission) ?? pauseRefusal(principal, permission);
}

function pauseRefusal(principal: Principal, permission: Permission): Refusal | undefined {
  const goesOn = [...CHANGES_NOTHING, 'escalate'].includes(permission);
  if (principal.type !== 'agent' || !principal.paused || goesOn) return undefined;
  return new Refusal(
    'agents-paused',
    'A person has paused all agents: no change and no plan is accepted until a person resumes them.',
    { advice: 'You can still read. If something needs doing now, use escalate.' },
  );
}

export const may = (principal: Principal, permission: Permission): boolean =>
  obstacle(principal, permission) === undefined;

export function permissionRefusal(
  principal: Principal,
  permission: Permission,
): Refusal | undefined {
  const why = obstacle(principal, permission);
  if (why === undefined) return undefined;
  return new Refusal('permission', `This needs the "${permission}" permission. ${why}`, {
    advice: NO_WAY_AROUND,
  });
}

/** @param loosening what the call would do, such as "unlock API_URL". Undefined if it loosens nothing */
export function guardRefusal(
  principal: Principal,
  loosening: string | undefined,
): Refusal | undefined {
  const why = loosening && obstacle(principal, 'guards');
  if (!why) return undefined;
  return new Refusal('permission', `To ${loosening} needs the "guards" permission. ${why}`);
}

function obstacle(principal: Principal, permission: Permission): string | undefined {
  switch (principal.type) {
    case 'agent':
      return agentObstacle(principal, permission);
    case 'member':
      return memberObstacle(principal, permission);
    case 'alert-source':
      return permission === 'alerts' ? undefined : "An alert source's key only sends alerts.";
    case 'system':
      return undefined;
  }
}

function agentObstacle(agent: AgentPrincipal, permission: Permission): string | undefined {
  const { role, oauth } = agent.connection;
  const enough = AgentRole.options.filter((each) => AGENT_ROLES[each].includes(permission));
  if (enough.length === 0) return 'No agent can have it: a person must do this.';
  if (!enough.includes(role)) {
    const roles = enough.filter((each) => !scopeRefusal(each, oauth)).join(' or ');
    // The console has that switch only for a connection that signs in by OAuth.
    const isSwitchedOff =
      oauth && CHANGES_APPS.includes(permission) && !AGENT_ROLES[role].includes('operate');
    const remedy = isSwitchedOff ? `switch Operate on, as ${roles},` : `change it to ${roles}`;
    return (
      neverAsked(permission, oauth) ??
      `This connection's role is ${role}. A person can ${remedy} on the console's Agents page, in this connection's Access tab.`
    );
  }
  if (agent.readOnly && !CHANGES_NOTHING.includes(permission)) {
    return "This key is read-only. A person can make another on the console's Agents page, in this connection's Keys tab.";
  }
  if (!MEMBER_ROLES[agent.makerRole].includes(permission)) {
    return "The member who made this connection may only read. An admin can change that member's role, or make a new connection.";
  }
  return undefined;
}

function memberObstacle(member: MemberPrincipal, permission: Permission): string | undefined {
  if (!MEMBER_ROLES[member.role].includes(permission)) {
    return `Your role is ${member.role}, which does not have it.`;
  }
  if (member.credential !== 'session' && NEEDS_SESSION.includes(permission)) {
    return 'No key has it: sign in to the console.';
  }
  if (member.credential === 'read-key' && !CHANGES_NOTHING.includes(permission)) {
    return 'This key is read-only.';
  }
  if (permission === 'guards' && !member.guards) {
    return 'This key was made without it: sign in to the console, or make a key with "guards", which the console calls "Can loosen guards".';
  }
  return undefined;
}
