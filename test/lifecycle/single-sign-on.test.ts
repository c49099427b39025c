import { join } from 'node:path';
import { Belay, useBelay } from '../support/belay.js';
import { useOpenIdProvider } from '../support/openid-provider.js';
import { singleSignOn } from '../support/single-sign-on.js';
import { eventually } from '../support/wait.js';

const KEYS = { BELAY_ENCRYPTION_KEY: 'e'.repeat(32), BELAY_INTEGRATIONS_KEY: 'i'.repeat(32) };
const BELAY_NEW_KEY = 'n'.repeat(32);
const UNUSUAL = {
  BELAY_OIDC_AUTH_METHOD: 'client_secret_post',
  BELAY_OIDC_SCOPES: 'openid, offline_access roles',
  BELAY_OIDC_PROMPT_CONSENT: 'false',
};

const provider = useOpenIdProvider();
const belay = useBelay(() => ({ ...KEYS, ...provider.settings }));
const { signedIn } = singleSignOn(belay, provider);
const copy = new Belay();
beforeAll(() =>
  copy.prepare(
    { ...KEYS, ...provider.settings, ...UNUSUAL, BELAY_INTEGRATIONS_KEY: BELAY_NEW_KEY },
    { migrated: false },
  ),
);
afterAll(() => copy.close());

test('groups give roles in the organization that is named, which must exist', async () => {
  await belay.stop();
  const { stdout } = await belay.cli([
    'admin',
    'create-org',
    '--name',
    'Second',
    '--owner',
    'second@example.com',
  ]);
  belay.env.BELAY_OIDC_ORGANIZATION = 'Second';
  await expect(belay.start()).rejects.toThrow(
    "belay: BELAY_OIDC_ORGANIZATION: must be an organization's id",
  );
  await belay.stop();

  belay.env.BELAY_OIDC_ORGANIZATION = /org_\w+/.exec(stdout)![0];
  await belay.start();
  const { organizations } = await (await signedIn()).get('/session');
  expect(organizations).toMatchObject([{ name: 'Second', role: 'admin' }]);
}, 180_000);

test('a refresh token outlasts a key rotation, a backup and a restore', async () => {
  const { account } = await signedIn();
  const file = join(belay.folder, 'backup.jsonl.gz');
  await belay.stop();
  const rotation = await belay.cli(['admin', 'rotate-key', 'integrations'], { BELAY_NEW_KEY });
  expect(rotation).toMatchObject({ code: 0 });
  expect(await belay.cli(['admin', 'backup', file])).toMatchObject({ code: 0 });
  expect(await copy.cli(['admin', 'restore', file])).toMatchObject({ code: 0 });

  await copy.shape.sql('UPDATE identities SET next_check_at = now()');
  expect(provider.authMethod).toBe('client_secret_basic');
  await copy.start();
  await eventually(() => expect(provider.refreshed).toContain(account.sub));
}, 180_000);

test('the copy asks the provider as its own settings say', async () => {
  const { searchParams } = new URL((await copy.anonymous.post('/sso/sign-in')).redirectTo);
  expect(searchParams.get('scope')).toBe('openid offline_access roles');
  expect(searchParams.has('prompt')).toBe(false);
  expect(provider.authMethod).toBe('client_secret_post');
});
