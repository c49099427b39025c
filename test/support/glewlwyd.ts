import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Child } from './child.js';
import type { Json } from './json.js';
import { freePort } from './ports.js';
import { eventually } from './wait.js';

export interface Account {
  username: string;
  email: string;
  groups: string[];
  verified?: boolean;
}

export const PASSWORD = 'a password at the provider';

const SCOPES = ['openid', 'email', 'profile', 'offline_access'];

/** Debian's OpenID provider, as a process of its own. It is set up through its admin API. */
export class Glewlwyd {
  url!: string;
  readonly secret = randomBytes(16).toString('hex');
  private folder!: string;
  private child?: Child;
  private cookie = '';

  get issuer() {
    return `${this.url}/api/oidc`;
  }

  async start() {
    const root = execFileSync('test/support/glewlwyd.sh', { encoding: 'utf8' }).trim();
    const port = await freePort();
    // Another site than Belay's 127.0.0.1, as a real provider is: browsers then hold cookies back.
    this.url = `http://localhost:${port}`;
    this.folder = mkdtempSync(join(tmpdir(), 'belay-glewlwyd-'));
    const env = { LD_LIBRARY_PATH: librariesIn(root) };
    const database = join(this.folder, 'database');
    const schema = readFileSync(`${root}/usr/share/dbconfig-common/data/glewlwyd/install/sqlite3`);
    execFileSync(`${root}/usr/bin/sqlite3`, [database], {
      env,
      input: `PRAGMA synchronous = OFF; ${schema.toString()}`,
    });
    const file = join(this.folder, 'glewlwyd.conf');
    writeFileSync(file, configuration(root, port, this.url, database));
    this.child = new Child([`${root}/usr/bin/glewlwyd`, '--config-file', file], env);
    await this.child.says(/Glewlwyd started/);

    // The password that its schema comes with.
    const admin = { username: 'admin', password: 'password' };
    const { headers } = await eventually(() => this.request('POST', '/auth/', admin));
    this.cookie = headers.getSetCookie()[0]!.split(';')[0]!;
    for (const name of SCOPES) {
      const scope = { name, display_name: name, password_required: true, scheme: {} };
      await (name === 'openid'
        ? this.request('PUT', '/scope/openid', scope)
        : this.request('POST', '/scope/', scope));
    }
    await this.addUserProperties();
    await this.request('POST', '/mod/plugin/', plugin(this.issuer));
  }

  async addClient(redirectUri: string) {
    await this.request('POST', '/client/', {
      client_id: 'belay',
      name: 'Belay',
      enabled: true,
      confidential: true,
      client_secret: this.secret,
      token_endpoint_auth_method: ['client_secret_basic'],
      redirect_uri: [redirectUri],
      authorization_type: ['code', 'refresh_token'],
      scope: [],
    });
  }

  async add(account: Account) {
    await this.request('POST', '/user/', { ...userOf(account), password: PASSWORD });
    return account;
  }

  async change(account: Account) {
    await this.request('PUT', `/user/${account.username}`, userOf(account));
  }

  async remove({ username }: Account) {
    await this.request('DELETE', `/user/${username}`);
  }

  async stop() {
    await this.child?.end('SIGKILL');
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async addUserProperties() {
    const path = '/mod/user/database';
    const backend: Json = await (await this.request('GET', path)).json();
    Object.assign(backend.parameters['data-format'], {
      groups: { multiple: true, read: true, write: true },
      verified: { multiple: false, read: true, write: true },
    });
    await this.request('PUT', path, backend);
    await this.request('PUT', `${path}/reset`);
  }

  private async request(method: string, path: string, body?: object) {
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers: { cookie: this.cookie, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (response.ok) return response;
    throw new Error(
      `${method} ${path}: ${response.status} ${await response.text()}\n${this.child?.output}`,
    );
  }
}

const librariesIn = (root: string) =>
  readdirSync(`${root}/usr/lib`)
    .filter((name) => name.includes('-linux-'))
    .flatMap((name) => [`${root}/usr/lib/${name}`, `${root}/lib/${name}`])
    .join(':');

const userOf = ({ username, email, groups, verified = true }: Account) => ({
  username,
  name: username,
  email,
  groups,
  verified: String(verified),
  enabled: true,
  scope: [...SCOPES, 'g_profile'],
});

const configuration = (root: string, port: number, url: string, database: string) => `
  port = ${port}
  bind_address = "127.0.0.1"
  external_url = "${url}"
  login_url = "login.html"
  api_prefix = "api"
  log_mode = "console"
  log_level = "INFO"
  cookie_secure = 0
  session_key = "glewlwyd"
  admin_scope = "g_admin"
  profile_scope = "g_profile"
  hash_algorithm = "SHA512"
  static_files_path = "${root}/webapp/"
  user_module_path = "${root}/usr/lib/glewlwyd/user"
  client_module_path = "${root}/usr/lib/glewlwyd/client"
  user_auth_scheme_module_path = "${root}/usr/lib/glewlwyd/scheme"
  plugin_module_path = "${root}/usr/lib/glewlwyd/plugin"
  database = { type = "sqlite3"; path = "${database}" }
  static_files_mime_types = (
    { extension = ".html"; mime_type = "text/html" },
    { extension = ".css"; mime_type = "text/css" },
    { extension = ".js"; mime_type = "application/javascript" },
    { extension = ".json"; mime_type = "application/json" }
  )`;

function plugin(issuer: string) {
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const parameters = {
    iss: issuer,
    'jwt-type': 'rsa',
    'jwt-key-size': '256',
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    cert: publicKey.export({ type: 'spki', format: 'pem' }),
    'jwks-show': true,
    'access-token-duration': 3600,
    'refresh-token-duration': 1_209_600,
    'code-duration': 600,
    'refresh-token-rolling': true,
    'refresh-token-one-use': 'never',
    'auth-type-code-enabled': true,
    'auth-type-refresh-enabled': true,
    'introspection-revocation-allowed': true,
    'introspection-revocation-allow-target-client': true,
    'pkce-allowed': true,
    'pkce-required': true,
    'secret-type': 'public',
    'allowed-scope': SCOPES,
    'name-claim': 'mandatory',
    'email-claim': 'mandatory',
    claims: [
      { name: 'groups', 'user-property': 'groups', type: 'string', mandatory: true },
      {
        name: 'email_verified',
        'user-property': 'verified',
        type: 'boolean',
        'boolean-value-true': 'true',
        'boolean-value-false': 'false',
        mandatory: true,
      },
    ],
  };
  return { module: 'oidc', name: 'oidc', display_name: 'OpenID Connect', parameters };
}
