import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { links } from '#contracts';
import { toolCall } from '../support/agent.js';
import { Belay } from '../support/belay.js';
import { startBelayProcess } from '../support/child.js';
import { type Account, Glewlwyd, PASSWORD } from '../support/glewlwyd.js';
import { useHarness } from '../support/harness.js';
import type { Json } from '../support/json.js';
import { GROUPS } from '../support/openid-provider.js';
import { eventually } from '../support/wait.js';
import { button, dialog, expectText, field, link, rows, signIn, useBrowser } from './browser.js';
import { expectSound } from './looks.js';

// Against glewlwyd. It cannot show a member signing in again: see signing-in-again.test.ts.

const provider = new Glewlwyd();
beforeAll(() => provider.start(), 180_000);
afterAll(() => provider.stop());
const belay = useHarness(new Belay(), () => ({
  BELAY_OIDC_ISSUER: provider.issuer,
  BELAY_OIDC_CLIENT_ID: 'belay',
  BELAY_OIDC_CLIENT_SECRET: provider.secret,
  ...GROUPS,
}));
beforeAll(() => provider.addClient(`${belay.url}/api/v1/sso/callback`));
const open = useBrowser(belay);

const add = (username: string, more: Partial<Account> = {}) =>
  provider.add({ username, email: `${username}@example.com`, groups: ['sre'], ...more });

/** glewlwyd draws its form anew as each of its own requests is answered, and drops what was typed. */
async function loginForm(page: Page) {
  await page.locator('#password').waitFor();
  await page.waitForLoadState('networkidle');
}

async function enterPassword(page: Page) {
  await page.locator('#password').fill(PASSWORD);
  await button(page, 'OK').click();
}

/** Opens a page of Belay's, and goes through the provider's login and consent pages. */
async function signOn(account: Account, address = '/') {
  const page = await open(address, { as: belay.anonymous });
  await button(page, 'Continue with single sign-on').click();
  await loginForm(page);
  await page.locator('#username').fill(account.username);
  await enterPassword(page);
  await button(page, 'Grant access').waitFor();
  for (const scope of await page.getByRole('checkbox', { disabled: false }).all()) {
    await scope.check();
  }
  await Promise.all([page.waitForResponse(/auth\/grant/), button(page, 'Grant access').click()]);
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.waitForURL(`${belay.url}/**`);
  return page;
}

async function personOf(page: Page) {
  const [session] = await page.context().cookies(`${belay.url}/api/v1/session`);
  return belay.anonymous.with({ cookie: `${session!.name}=${session!.value}` });
}

const memberOf = async ({ email }: Account): Promise<Json> =>
  (await belay.owner.get('/members')).items.find((member: Json) => member.email === email);

const twoHoursPass = () =>
  belay.withDatabase((sql) =>
    sql(`UPDATE identities SET next_check_at = next_check_at - interval '2 hours',
      checked_at = checked_at - interval '2 hours'`),
  );

test('a first sign-in makes a member, and leads to the page that was opened', async () => {
  const page = await signOn(await add('operator'), '/history?status=failed');
  await expectText(page, 'No job matches');
  expect(page.url()).toBe(`${belay.url}/history?status=failed`);

  await page.goto('/settings/members');
  await expectText(rows(page, 'operator (you)'), 'Admin');
  expect(await button(rows(page, 'operator (you)'), 'Role').count()).toBe(0);
  await link(page, 'Account').click();
  await expectText(page, 'Last confirmed by the identity provider');
  expect(await field(page, 'New password').count()).toBe(0);
  await expectSound(page, 'sso-account');
});

test('an unverified address links to no account, and the page says so', async () => {
  const member = await belay.addMember('restricted');
  const page = await signOn(await add('impostor', { email: member.email, verified: false }));
  await expectText(page.getByRole('alert'), 'gave no verified e-mail address');
  await expectSound(page, 'sso-failure');
  expect((await member.get('/session')).user.singleSignOn).toBe(false);

  await signIn(page);
  await link(page, 'Connect an agent').waitFor();
  expect(page.url()).toBe(`${belay.url}/`);
});

test('a member lets `belay login` in, on the way through the provider', async () => {
  const account = await add('developer');
  const env = { XDG_CONFIG_HOME: join(belay.folder, 'config'), BELAY_URL: belay.url };
  const login = startBelayProcess(['login', '--no-browser'], env);
  try {
    await login.says(/oauth\/authorize\S+\n/);
    const page = await signOn(account, /http\S+/.exec(login.stdout)![0]);
    await field(page, 'Connection name').fill('laptop');
    await button(page, 'Allow').click();
    expect(await login.exited).toBe(0);
  } finally {
    await login.end();
  }
  const [connection] = (await belay.owner.get('/connections')).items;
  expect(connection).toMatchObject({ name: 'laptop', createdBy: (await memberOf(account)).id });
});

test('the hourly check follows a changed group, and puts a removed user out', async () => {
  const [moved, leaver] = [await add('auditor'), await add('leaver')];
  const [movedPage, leaverPage] = [await signOn(moved, '/agents/new'), await signOn(leaver)];
  await field(movedPage, 'Connection name').waitFor();
  const agent = await belay.connect({}, await personOf(leaverPage));

  await provider.change({ ...moved, groups: ['staff'] });
  await provider.remove(leaver);
  await twoHoursPass();
  await expectText(movedPage, 'Your role is restricted');
  await button(leaverPage, 'Continue with single sign-on').waitFor();
  expect((await agent.post(toolCall('whoami'))).status).toBe(403);

  const owner = await open(links.connection(agent.id));
  await expectText(owner, 'The member who made this connection is suspended.');
  await expectSound(owner, 'sso-connection');
  await owner.goto('/settings/members');
  await expectText(rows(owner, 'leaver'), 'Refused by the identity provider.');
  await expectSound(owner, 'sso-members');
}, 180_000);

test('a provider that refuses max_age=0 confirms nothing, and the page says so', async () => {
  const account = await add('responder');
  await belay.owner.post('/agents/pause');
  const page = await signOn(account);
  await button(page, 'Resume').click();
  await button(dialog(page), 'Sign in and resume').click();
  await loginForm(page);
  await button(page, 'Manage connected users').waitFor();
  await enterPassword(page);
  await page.getByRole('button', { name: 'Continue' }).click();
  await expectText(page, 'It must support max_age=0');
  expect((await belay.owner.get('/agents/status')).paused).toBe(true);
});

// Last, because it leaves the secret wrong.
test('a wrong client secret suspends nobody, though glewlwyd answers it as it does a removed user', async () => {
  const account = await add('bystander');
  const page = await signOn(account);
  await belay.stop();
  belay.env.BELAY_OIDC_CLIENT_SECRET = 'wrong';
  await twoHoursPass();
  const { id } = await memberOf(account);
  await eventually(() =>
    expect(belay.log).toContain(`"${id}","cause":"the provider answered HTTP 401`),
  );
  expect((await (await personOf(page)).get('/session')).user.id).toBe(id);
  const metrics = await fetch(
    `http://127.0.0.1:${belay.running('gateway')[0]!.metricsPort}/metrics`,
  );
  expect(await metrics.text()).toMatch(/^belay_sso_unchecked_members [1-9]/m);
}, 180_000);
