import { generateKeyPairSync } from 'node:crypto';
import type { Provider as NestProvider } from '@nestjs/common';
import Provider, {
  type Configuration,
  errors,
  type JWK,
  type KoaContextWithOIDC,
} from 'oidc-provider';
import { links } from '#contracts';
import { mintToken, Vault } from '#secrets';
import { Settings } from '#settings';
import { Keyring, OAuthRecords, Principals } from '#store';
import { API_PREFIX } from '../api/route.js';
import { StoreAdapter } from './adapter.js';
import { isPublicUrl, normaliseClient } from './clients.js';
import { isOwnResource, keepGrantedResource } from './resource.js';
import { ALL_SCOPES, SCOPES, scopesOf } from './scopes.js';

const HOUR = 3600;
const DAY = 24 * HOUR;
const CONSENT_SECONDS = HOUR / 2;
const SIGNING_KEY = 'oauth-signing-key';

/**
 * The authorization server. Its "account" is a connection's key, made at consent and never shown,
 * so a token has whatever access that connection has at the moment of each call.
 */
export const authorizationServer: NestProvider = {
  provide: Provider,
  inject: [Settings, OAuthRecords, Principals, Keyring, Vault],
  async useFactory(
    settings: Settings,
    records: OAuthRecords,
    principals: Principals,
    keyring: Keyring,
    vault: Vault,
  ) {
    const provider = new Provider(settings.publicUrl, {
      ...policy(settings),
      adapter: (model) => new StoreAdapter(model, records, vault),
      jwks: { keys: [await signingKey(keyring, vault)] },
      cookies: {
        keys: [vault.sign('oauth-cookies')],
        long: { path: '/oauth' },
      },
      async findAccount(context, keyId) {
        // The provider has no later hook before it compares the two resources.
        keepGrantedResource(context, settings.publicUrl);
        const found = await principals.byKeyId(keyId);
        return (
          found && {
            accountId: keyId,
            scope: scopesOf(found.principal),
            claims: () => ({ sub: keyId }),
          }
        );
      },
    });
    provider.proxy = true;
    prefixTokens(provider);
    provider.on('grant.success', reportGivenScope);
    return provider;
  },
};

const policy = ({ publicUrl, env }: Settings): Configuration => ({
  routes: {
    authorization: '/oauth/authorize',
    token: '/oauth/token',
    registration: '/oauth/register',
    revocation: '/oauth/revoke',
    jwks: '/oauth/jwks',
  },
  scopes: [...SCOPES],
  responseTypes: ['code'],
  clientAuthMethods: ['none', 'client_secret_basic', 'client_secret_post'],
  clientDefaults: { id_token_signed_response_alg: 'ES256' },
  extraClientMetadata: {
    properties: ['software_id'],
    validator: (_context, _name, _value, metadata) => normaliseClient(metadata),
  },
  clientBasedCORS: (_context, origin) => env.BELAY_MCP_ALLOWED_ORIGINS.includes(origin),
  pkce: { required: () => true },
  interactions: { url: beginConsent },
  issueRefreshToken: () => true,
  rotateRefreshToken: true,
  expiresWithSession: () => false,
  ttl: {
    AccessToken: HOUR,
    RefreshToken: 90 * DAY,
    Grant: 3650 * DAY,
    Interaction: CONSENT_SECONDS,
    Session: HOUR / 2,
  },
  features: {
    devInteractions: { enabled: false },
    dPoP: { enabled: false },
    pushedAuthorizationRequests: { enabled: false },
    rpInitiatedLogout: { enabled: false },
    userinfo: { enabled: false },
    revocation: {
      enabled: true,
      allowedPolicy: (_context, client, token) => token.clientId === client.clientId,
    },
    registration: {
      enabled: true,
      issueRegistrationAccessToken: false,
      secretFactory: () => mintToken('oauth'),
    },
    clientIdMetadataDocument: {
      enabled: env.BELAY_OAUTH_CLIENT_DOCUMENTS,
      ack: 'draft-03',
      allowFetch: (_context, url) => isPublicUrl(url),
    },
    resourceIndicators: {
      defaultResource: (_context, _client, oneOf) => oneOf?.[0] ?? `${publicUrl}/mcp`,
      useGrantedResource: () => true,
      getResourceServerInfo(_context, resource) {
        if (!isOwnResource(resource, publicUrl)) throw new errors.InvalidTarget();
        return { scope: ALL_SCOPES, accessTokenFormat: 'opaque' };
      },
    },
  },
  renderError(context, { error, error_description: description }) {
    context.type = 'text/plain';
    const advice = description?.includes('metadata document fetch')
      ? 'If the gateway cannot reach the internet, an admin must set BELAY_OAUTH_CLIENT_DOCUMENTS=false.'
      : 'Start again from the client.';
    context.body = `Belay cannot sign this client in: ${description ?? error}. ${advice}`;
  },
});

/**
 * The consent page calls the REST API, which must see the cookie that ties the request to one
 * browser. Each request's cookie has a path of its own, so that a second tab replaces none.
 */
function beginConsent({ cookies, oidc }: KoaContextWithOIDC, { uid }: { uid: string }): string {
  cookies.set(oidc.provider.cookieName('interaction'), uid, {
    path: `/${API_PREFIX}/consents/${uid}`,
    maxAge: CONSENT_SECONDS * 1000,
    httpOnly: true,
    sameSite: 'lax',
    signed: true,
  });
  return links.consent(uid);
}

/**
 * Only the answer is narrowed. A narrower grant would sign out a client that refreshes with the
 * scope that it first asked for, and would stay narrow when a person gives more.
 */
function reportGivenScope({ body, oidc }: KoaContextWithOIDC): void {
  Object.assign(body as object, { scope: oidc.account?.scope });
}

/** The provider has no setting for a prefix, and without one the mask would not know its tokens. */
function prefixTokens({ AccessToken, RefreshToken, AuthorizationCode }: Provider): void {
  for (const { prototype } of [AccessToken, RefreshToken, AuthorizationCode]) {
    const model = prototype as unknown as { generateTokenId: (this: unknown) => string };
    const { generateTokenId } = model;
    model.generateTokenId = function () {
      // Its own also settles the token's format.
      generateTokenId.call(this);
      return mintToken('oauth');
    };
  }
}

/** The provider insists on one, though Belay's tokens are opaque. All replicas use the first made. */
async function signingKey(keyring: Keyring, vault: Vault): Promise<JWK> {
  const fresh = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
    format: 'jwk',
  });
  const sealed = await keyring.keepFirst(
    SIGNING_KEY,
    vault.seal(JSON.stringify(fresh), [SIGNING_KEY]),
  );
  return JSON.parse(vault.open(sealed, [SIGNING_KEY])) as JWK;
}
