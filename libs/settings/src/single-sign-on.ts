import type { MemberRole } from '#contracts';
import type { Environment } from './environment.js';
import type { Settings } from './settings.js';
import { StartupError } from './startup-error.js';

/** The settings that mean nothing without `BELAY_OIDC_ISSUER`, and have no default. The client's secret may wait in a Secret. */
const NEED_ISSUER = [
  'BELAY_OIDC_CLIENT_ID',
  'BELAY_OIDC_OWNER_GROUPS',
  'BELAY_OIDC_ADMIN_GROUPS',
  'BELAY_OIDC_RESTRICTED_GROUPS',
  'BELAY_OIDC_ORGANIZATION',
  'BELAY_OIDC_SCOPES',
] as const;

export const groupsByRole = (env: Environment): Record<MemberRole, string[]> => ({
  owner: env.BELAY_OIDC_OWNER_GROUPS ?? [],
  admin: env.BELAY_OIDC_ADMIN_GROUPS ?? [],
  restricted: env.BELAY_OIDC_RESTRICTED_GROUPS ?? [],
});

/**
 * Stops the start if the settings of single sign-on do not fit together. It is for the gateway
 * alone: the other services may share its settings, and must not need the client's secret.
 */
export function checkSingleSignOn(settings: Settings): void {
  const { env } = settings;
  if (env.BELAY_OIDC_ISSUER === undefined) {
    const stray = NEED_ISSUER.find((name) => env[name] !== undefined);
    if (stray) throw new StartupError(`BELAY_OIDC_ISSUER: must be set, since ${stray} is`);
    if (env.BELAY_PASSWORD_SIGN_IN) return;
    throw new StartupError('BELAY_PASSWORD_SIGN_IN: can be false only with BELAY_OIDC_ISSUER');
  }
  settings.demand('BELAY_OIDC_CLIENT_ID', 'BELAY_OIDC_CLIENT_SECRET');
  if (Object.values(groupsByRole(env)).flat().length === 0) {
    throw new StartupError(
      'BELAY_OIDC_OWNER_GROUPS, BELAY_OIDC_ADMIN_GROUPS, BELAY_OIDC_RESTRICTED_GROUPS: set at least one, or nobody can sign in through the provider',
    );
  }
}
