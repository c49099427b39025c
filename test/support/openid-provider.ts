import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider, { type Adapter, type AdapterPayload, type Configuration } from 'oidc-provider';
import type { Json } from './json.js';
import { freePort } from './ports.js';

export interface Account {
  sub: string;
  email: string;
  email_verified?: boolean;
  name: string;
  groups: string[];
}

export const GROUPS = {
  BELAY_OIDC_OWNER_GROUPS: 'leads',
  BELAY_OIDC_ADMIN_GROUPS: 'sre, platform',
  BELAY_OIDC_RESTRICTED_GROUPS: 'staff',
};

/** Longer than any test puts Belay's clock forward. */
const YEAR = 365 * 24 * 3600;

const LOGIN_PAGE = `<!doctype html><title>Provider</title>
  <form method="post"><label>Login <input name="login"></label><button>OK</button></form>`;

/** Declare it before the Belay that is given its `settings`. */
export function useOpenIdProvider() {
  const provider = new OpenIdProvider();
  beforeAll(() => provider.start());
  afterEach(() => provider.mend());
  afterAll(() => provider.stop());
  return provider;
}

/** The certified `oidc-provider` as a team's provider. It rotates refresh tokens, and takes a second use for theft. */
export class OpenIdProvider {
  issuer!: string;
  readonly secret = randomBytes(24).toString('base64');
  readonly accounts = new Map<string, Account>();
  /** Every code, verifier and token that passed its token endpoint. */
  readonly secrets: string[] = [];
  /** The subject of each refresh that it granted. */
  readonly refreshed: string[] = [];
  /** How the client last sent its secret. */
  authMethod?: string;
  givesRefreshTokens = true;
  /** What an endpoint answers in place of its work: by default the token endpoint. */
  failure?: { path?: string; status: number; error?: string; error_description?: string };
  /** Runs once, when it has decided on a token request and not yet answered. */
  beforeAnswer?: () => Promise<unknown>;
  private provider!: Provider;
  private named = 0;
  private readonly server = createServer();

  get settings() {
    return {
      BELAY_OIDC_ISSUER: this.issuer,
      BELAY_OIDC_CLIENT_ID: 'belay',
      BELAY_OIDC_CLIENT_SECRET: this.secret,
      ...GROUPS,
    };
  }

  /** By default an admin with a verified address. */
  add(claims: Partial<Account> = {}) {
    const sub = `person-${++this.named}`;
    const usual = { email: `${sub}@example.com`, email_verified: true, groups: ['sre'] };
    const account: Account = { sub, name: sub, ...usual, ...claims };
    this.accounts.set(sub, account);
    return account;
  }

  mend() {
    this.failure = undefined;
    this.givesRefreshTokens = true;
  }

  async start() {
    const port = await freePort();
    // Another site than Belay's 127.0.0.1, as a real provider is: browsers then hold cookies back.
    this.issuer = `http://localhost:${port}`;
    this.provider = new Provider(this.issuer, this.configuration());
    this.provider.use(async (context, next) => {
      await next();
      if (context.path === '/token') await this.noteTokenRequest(context);
    });
    const serve = this.provider.callback();
    this.server.on('request', (request, response) => {
      const { path = '/token', status, ...body } = this.failure ?? {};
      if (status && request.url === path) {
        response.writeHead(status, { 'content-type': 'application/json' });
        response.end(JSON.stringify(body));
      } else if (request.url!.startsWith('/interaction/')) void this.interact(request, response);
      else void serve(request, response);
    });
    await once(this.server.listen(port, '127.0.0.1'), 'listening');
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  private async noteTokenRequest({ oidc: { params, entities }, body, status }: Json) {
    this.authMethod = params.client_secret ? 'client_secret_post' : 'client_secret_basic';
    const passed = [params.code, params.code_verifier, body.access_token, body.refresh_token];
    this.secrets.push(...[...passed, body.id_token].filter(Boolean));
    if (status === 200 && params.refresh_token) this.refreshed.push(entities.Account.accountId);
    const work = this.beforeAnswer;
    this.beforeAnswer = undefined;
    await work?.();
  }

  /** Asks who is there, and takes their consent as given. An unknown name is turned away. */
  private async interact(request: IncomingMessage, response: ServerResponse) {
    const { provider } = this;
    const { prompt, params, session } = await provider.interactionDetails(request, response);
    if (prompt.name === 'consent') {
      const grant = new provider.Grant({ accountId: session!.accountId, clientId: 'belay' });
      grant.addOIDCScope(params.scope as string);
      const consent = { grantId: await grant.save() };
      return provider.interactionFinished(request, response, { consent });
    }
    if (request.method === 'GET') {
      return void response.writeHead(200, { 'content-type': 'text/html' }).end(LOGIN_PAGE);
    }
    const form = new URLSearchParams(await text(request));
    const accountId = form.get('login')!;
    const ts = Math.floor(Date.now() / 1000) - Number(form.get('secondsAgo'));
    const known = this.accounts.has(accountId);
    const result = known ? { login: { accountId, ts } } : { error: 'access_denied' };
    return provider.interactionFinished(request, response, result);
  }

  private configuration(): Configuration {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    return {
      adapter: memoryAdapter,
      clients: [
        {
          client_id: 'belay',
          client_secret: this.secret,
          // For a native client any port will do, and Belay's is not known yet.
          application_type: 'native',
          redirect_uris: ['http://127.0.0.1/api/v1/sso/callback'],
          grant_types: ['authorization_code', 'refresh_token'],
        },
      ],
      jwks: { keys: [{ ...privateKey.export({ format: 'jwk' }) }] },
      cookies: { keys: [this.secret] },
      claims: { email: ['email', 'email_verified'], profile: ['name'], groups: ['groups'] },
      features: { devInteractions: { enabled: false } },
      pkce: { required: () => true },
      issueRefreshToken: (_context, _client, code) =>
        this.givesRefreshTokens && code.scopes.has('offline_access'),
      rotateRefreshToken: true,
      findAccount: (_context, sub) => {
        const account = this.accounts.get(sub);
        return account && { accountId: sub, claims: () => ({ ...account }) };
      },
      ttl: Object.fromEntries(
        ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'RefreshToken', 'Session'].map(
          (kind) => [kind, YEAR],
        ),
      ),
    };
  }
}

/** The package's own forgets records when it is full, and warns at each start. */
function memoryAdapter(): Adapter {
  const records = new Map<string, AdapterPayload>();
  return {
    upsert: async (id, payload) => void records.set(id, payload),
    find: async (id) => records.get(id),
    findByUid: async (uid) => [...records.values()].find((each) => each.uid === uid),
    findByUserCode: async () => undefined,
    consume: async (id) => void (records.get(id)!.consumed = true),
    destroy: async (id) => void records.delete(id),
    async revokeByGrantId(grantId) {
      for (const [id, each] of records) if (each.grantId === grantId) records.delete(id);
    },
  };
}
