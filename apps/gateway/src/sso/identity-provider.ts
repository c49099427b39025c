import { Injectable } from '@nestjs/common';
import * as oidc from 'openid-client';
import { Settings } from '#settings';
import { API_PREFIX } from '../api/route.js';
import type { Attempt } from './attempts.js';
import { type Profile, profileOf } from './profile.js';
import { errorCodeOf, statusOf } from './provider-errors.js';

const CALLBACK_PATH = `/${API_PREFIX}/sso/callback`;

const TIMEOUT_SECONDS = 10;
const OFFLINE = 'offline_access';
const STANDARD_SCOPES = ['openid', 'email', 'profile', OFFLINE];

export type Tokens = oidc.TokenEndpointResponse & oidc.TokenEndpointResponseHelpers;

/** The team's OpenID provider. Every method throws if it gives no answer that Belay can use. */
@Injectable()
export class IdentityProvider {
  private metadata?: oidc.ServerMetadata;

  constructor(private readonly settings: Settings) {}

  get issuer(): string {
    return this.settings.required('BELAY_OIDC_ISSUER');
  }

  /** Discovers the provider anew, so that nobody is sent to one that is away. */
  async authorizationUrl({ state, nonce, verifier, confirms }: Attempt): Promise<URL> {
    this.metadata = await this.discover();
    const parameters = {
      redirect_uri: this.redirectUri,
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    };
    const scopes = this.scopes(this.metadata);
    // OpenID Connect lets a provider ignore `offline_access` unless consent is asked for.
    const consent = scopes.includes(OFFLINE) && this.settings.env.BELAY_OIDC_PROMPT_CONSENT;
    // A confirmation asks for no refresh token: a new one may end the one that Belay holds.
    const wanted: Record<string, string> = confirms
      ? {
          scope: scopes.filter((each) => each !== OFFLINE).join(' '),
          prompt: 'login',
          max_age: '0',
        }
      : { scope: scopes.join(' '), ...(consent && { prompt: 'consent' }) };
    return oidc.buildAuthorizationUrl(await this.client(), { ...parameters, ...wanted });
  }

  /** @param query what the provider sent the browser back with */
  async redeem(
    query: string,
    { state, nonce, verifier }: Attempt,
  ): Promise<{ tokens: Tokens; idToken: oidc.IDToken }> {
    const client = await this.client();
    oidc.enableNonRepudiationChecks(client);
    const tokens = await oidc.authorizationCodeGrant(client, new URL(this.redirectUri + query), {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: verifier,
    });
    const idToken = tokens.claims();
    if (!idToken) throw new Error('the provider gave no ID token');
    // openid-client takes any tenant's token at Entra ID's common endpoint.
    if (new URL(idToken.iss).href !== this.issuer)
      throw new Error('the ID token is of another issuer');
    return { tokens, idToken };
  }

  /**
   * Undefined if the provider refuses the token. The signature of a new ID token is not checked:
   * it comes straight from the provider, and a failure to fetch the keys would lose a rotated token.
   */
  async refresh(refreshToken: string): Promise<Tokens | undefined> {
    const client = await this.client();
    try {
      return await oidc.refreshTokenGrant(client, refreshToken);
    } catch (error) {
      if (await refusesToken(client, refreshToken, error)) return undefined;
      throw error;
    }
  }

  async profile(subject: string, tokens: Tokens): Promise<Profile> {
    const client = await this.client();
    const idToken = tokens.claims();
    if (idToken && idToken.sub !== subject) throw new Error('the ID token is of another subject');
    const userInfo = client.serverMetadata().userinfo_endpoint
      ? await oidc.fetchUserInfo(client, tokens.access_token, subject)
      : undefined;
    const { BELAY_OIDC_GROUPS_CLAIM: groups, BELAY_OIDC_EMAIL_VERIFIED_CLAIM: emailVerified } =
      this.settings.env;
    return profileOf(subject, [userInfo ?? {}, idToken ?? {}], { groups, emailVerified });
  }

  private get redirectUri(): string {
    return this.settings.publicUrl + CALLBACK_PATH;
  }

  /** `groups` is no standard scope: some providers need it, and others refuse it. */
  private scopes({ scopes_supported: offered = [] }: oidc.ServerMetadata): string[] {
    const usual = offered.includes('groups') ? [...STANDARD_SCOPES, 'groups'] : STANDARD_SCOPES;
    return this.settings.env.BELAY_OIDC_SCOPES ?? usual;
  }

  private async client(): Promise<oidc.Configuration> {
    this.metadata ??= await this.discover();
    const { settings } = this;
    const authenticate =
      settings.env.BELAY_OIDC_AUTH_METHOD === 'client_secret_post'
        ? oidc.ClientSecretPost
        : oidc.ClientSecretBasic;
    const client = new oidc.Configuration(
      this.metadata,
      settings.required('BELAY_OIDC_CLIENT_ID'),
      undefined,
      authenticate(settings.required('BELAY_OIDC_CLIENT_SECRET')),
    );
    client.timeout = TIMEOUT_SECONDS;
    for (const allow of this.allowances) allow(client);
    return client;
  }

  private async discover(): Promise<oidc.ServerMetadata> {
    const clientId = this.settings.required('BELAY_OIDC_CLIENT_ID');
    const found = await oidc.discovery(new URL(this.issuer), clientId, undefined, undefined, {
      timeout: TIMEOUT_SECONDS,
      execute: this.allowances,
    });
    return found.serverMetadata();
  }

  /** The settings allow plain HTTP only for a provider on this machine. */
  private get allowances(): ((client: oidc.Configuration) => void)[] {
    return this.issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : [];
  }
}

/**
 * OAuth's word for a refused token is `invalid_grant`. Some providers only say that the request is
 * bad, and say the same of a wrong client secret. Introspection tells the two apart.
 */
async function refusesToken(
  client: oidc.Configuration,
  token: string,
  error: unknown,
): Promise<boolean> {
  const code = errorCodeOf(error) ?? 'invalid_request';
  if (code === 'invalid_grant') return true;
  const unexplained = statusOf(error) === 400 && code === 'invalid_request';
  if (!unexplained || !client.serverMetadata().introspection_endpoint) return false;
  const hint = { token_type_hint: 'refresh_token' };
  return !(await oidc.tokenIntrospection(client, token, hint)).active;
}
