import { type Grant, notFound, Refusal } from '#contracts';
import { NO_WAY_AROUND } from './authorize.js';
import type { Principal } from './principal.js';

/** What a principal can see. Every query takes one. */
export interface Scope {
  organizationId: string;
  /** Absent for people, who see all of their organization. */
  grant?: Grant;
  /** A member who may read no secret. */
  restricted?: boolean;
}

export const scopeOf = (principal: Principal): Scope => ({
  organizationId: principal.organizationId,
  grant: principal.type === 'agent' ? principal.connection.grant : undefined,
  restricted: principal.type === 'member' && principal.role === 'restricted',
});

export const grantsNoApps = ({ projects, environments, apps }: Grant): boolean =>
  projects.length + environments.length + apps.length === 0;

/** To an agent, what is unknown, another organization's and ungranted all look the same. */
export function outOfScope(
  scope: Scope,
  what: 'app' | 'deployment' | 'environment' | 'incident' | 'plan' | 'preview',
): Refusal {
  if (!scope.grant) return notFound(what);
  return new Refusal(
    'grant',
    `This connection's grant holds no such ${what}: it does not exist, or a person has not granted it.`,
    { advice: `list_apps shows all that is granted. ${NO_WAY_AROUND}` },
  );
}

export const ambiguous = (candidates: string[]): Refusal =>
  new Refusal('invalid-arguments', `That name fits several: ${candidates.join(', ')}.`, {
    advice: 'Call again with one of those paths.',
  });
