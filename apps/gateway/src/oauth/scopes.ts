import { may, type Principal } from '#domain';

export const SCOPES = ['read', 'operate', 'repair'] as const;
export const ALL_SCOPES = SCOPES.join(' ');

/**
 * Clients ask for scopes that they made up, or for none. One that names none of ours gets what the
 * 401 offers; `operate` and `repair` are still only what a person may switch on.
 */
export function knownScopes(requested: string | null): string {
  const names = requested?.split(' ') ?? [];
  // Each scope takes in those before it.
  const widest = SCOPES.findLastIndex((scope) => names.includes(scope));
  return widest < 0 ? ALL_SCOPES : SCOPES.slice(0, widest + 1).join(' ');
}

/** What a person has given the connection, which may be less than its client asked for. */
export const scopesOf = (principal: Principal): string =>
  SCOPES.filter((scope) => scope === 'read' || may(principal, scope)).join(' ');
