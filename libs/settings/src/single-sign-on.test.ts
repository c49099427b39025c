import { parseEnvironment } from './environment.js';
import { Settings } from './settings.js';
import { checkSingleSignOn } from './single-sign-on.js';

const COMPLETE = {
  BELAY_OIDC_ISSUER: 'https://id.example.com/realms/main',
  BELAY_OIDC_CLIENT_ID: 'belay',
  BELAY_OIDC_CLIENT_SECRET: 'a secret',
  BELAY_OIDC_ADMIN_GROUPS: 'sre, Platform Team',
};

const start = (env: NodeJS.ProcessEnv) => checkSingleSignOn(new Settings(parseEnvironment(env)));

test.each([
  {},
  COMPLETE,
  { ...COMPLETE, BELAY_OIDC_ISSUER: 'http://localhost:5556', BELAY_PASSWORD_SIGN_IN: 'false' },
])('%j starts', (env) => {
  expect(() => start(env)).not.toThrow();
});

test.each([
  [{ BELAY_OIDC_ISSUER: 'id.example.com' }, 'BELAY_OIDC_ISSUER: must be a URL'],
  [{ BELAY_OIDC_ISSUER: 'http://id.example.com' }, 'must start with https://'],
  [{ BELAY_OIDC_ISSUER: 'http://127.0.0.1.example.com' }, 'must start with https://'],
  [{ BELAY_OIDC_ISSUER: 'https://example.com/.well-known/openid-configuration' }, 'issuer alone'],
  [{ BELAY_OIDC_ISSUER: '' }, 'BELAY_OIDC_ISSUER: must be set, since BELAY_OIDC_CLIENT_ID is'],
  [{ BELAY_OIDC_CLIENT_SECRET: '' }, 'BELAY_OIDC_CLIENT_SECRET: must be set'],
  [{ BELAY_OIDC_ADMIN_GROUPS: '' }, 'set at least one'],
  [{ BELAY_OIDC_ADMIN_GROUPS: 'sre,,' }, 'BELAY_OIDC_ADMIN_GROUPS: must be names'],
  [{ BELAY_OIDC_SCOPES: 'email profile' }, 'BELAY_OIDC_SCOPES: must include openid'],
  [{ BELAY_OIDC_AUTH_METHOD: 'none' }, 'BELAY_OIDC_AUTH_METHOD: must be client_secret_basic or'],
])('%j stops the start', (change, message) => {
  expect(() => start({ ...COMPLETE, ...change })).toThrow(message);
});

test('passwords cannot be turned off while they are the only way in', () => {
  expect(() => start({ BELAY_PASSWORD_SIGN_IN: 'false' })).toThrow('only with BELAY_OIDC_ISSUER');
});
