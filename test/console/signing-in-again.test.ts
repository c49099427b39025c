import type { Page } from 'playwright-core';
import { links } from '#contracts';
import { Belay, OWNER } from '../support/belay.js';
import { useHarness } from '../support/harness.js';
import { type Account, useOpenIdProvider } from '../support/openid-provider.js';
import { singleSignOn } from '../support/single-sign-on.js';
import { button, dialog, expectText, field, link, signIn, useBrowser } from './browser.js';
import { expectSound } from './looks.js';
import { freezeAgent } from './scenes.js';

// Against oidc-provider, since glewlwyd 2.7 refuses `max_age=0`. Passwords are turned off.

class WithoutPasswords extends Belay {
  override async signIn() {
    this.owner = await signedIn({ groups: ['leads'] });
  }
}

const provider = useOpenIdProvider();
const belay = useHarness(new WithoutPasswords(), () => ({
  ...provider.settings,
  BELAY_PASSWORD_SIGN_IN: 'false',
}));
const { signedIn } = singleSignOn(belay, provider);
const open = useBrowser(belay);

async function logIn(page: Page, { sub }: Account) {
  await field(page, 'Login').fill(sub);
  await page.keyboard.press('Enter');
}

async function signOn(account: Account, address: string) {
  const page = await open(address, { as: belay.anonymous });
  await button(page, 'Continue with single sign-on').click();
  await logIn(page, account);
  return page;
}

test('a freeze is lifted by signing in again, with no further click', async () => {
  const agent = await freezeAgent(belay, await belay.addApp());
  const account = provider.add();
  const page = await signOn(account, links.connection(agent.id));
  await button(page, 'Lift freeze').click();
  await button(dialog(page), 'Sign in and lift freeze').waitFor();
  await expectSound(page, 'sso-lift-freeze');
  await button(dialog(page), 'Sign in and lift freeze').click();
  // The provider asks, though the browser is still signed in there.
  await logIn(page, account);

  await expectText(page, 'The freeze is lifted.');
  expect(page.url()).toBe(belay.url + links.connection(agent.id));
  expect((await belay.owner.get(`/connections/${agent.id}`)).status).toBe('active');
});

test('agents are not resumed by turning back at the provider, but by signing in there', async () => {
  await belay.owner.post('/agents/pause');
  const account = provider.add();
  const page = await signOn(account, '/apps');
  const resumeAs = async (who: Account) => {
    await button(page, 'Resume').click();
    await button(dialog(page), 'Sign in and resume').click();
    await logIn(page, who);
  };
  await resumeAs({ ...account, sub: 'nobody' });
  await expectText(page, 'refused the sign-in, or you cancelled it there');
  await expectSound(page, 'sso-not-confirmed');
  expect((await belay.owner.get('/agents/status')).paused).toBe(true);

  await resumeAs(account);
  await expectText(page, 'Agents can make changes again.');
  expect((await belay.owner.get('/agents/status')).paused).toBe(false);
});

test('an invitation is accepted through the provider', async () => {
  const account = provider.add();
  const invitation = await belay.owner.post('/invitations', {
    email: account.email,
    role: 'admin',
  });
  const page = await open(invitation.link, { as: belay.anonymous });
  await button(page, 'Join with single sign-on').waitFor();
  expect(await field(page, 'New password').count()).toBe(0);
  await expectSound(page, 'sso-invitation');
  await button(page, 'Join with single sign-on').click();
  await logIn(page, account);
  await link(page, 'Overview').waitFor();
  expect((await belay.owner.get('/invitations')).items).toEqual([]);
});

test('with the provider away, Belay starts, and the command line is a way back in', async () => {
  provider.stop();
  await belay.stop();
  await belay.start();
  const page = await open('/', { as: belay.anonymous });
  await button(page, 'Continue with single sign-on').click();
  await expectText(page.getByRole('alert'), 'no answer that it can use');
  await expectSound(page, 'sso-away');

  const { stdout } = await belay.cli(['admin', 'reset-password']);
  await button(page, 'Use an emergency password').click();
  await signIn(page, { email: OWNER.email, password: /Password: (\S+)/.exec(stdout)![1]! });
  await link(page, 'Overview').waitFor();
  expect(belay.log).toContain('the provider cannot be reached (ECONNREFUSED)');
}, 180_000);
