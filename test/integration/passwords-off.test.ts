import { OWNER, useHarness } from '../support/harness.js';
import { InProcessBelay } from '../support/in-process/in-process-belay.js';
import { useOpenIdProvider } from '../support/openid-provider.js';
import { HOUR, reasonOf, singleSignOn, tokenOf } from '../support/single-sign-on.js';

class WithoutPasswords extends InProcessBelay {
  override async signIn() {
    this.owner = await signedIn({ groups: ['leads'] });
  }
}

const provider = useOpenIdProvider();
const belay = useHarness(new WithoutPasswords(), () => ({
  ...provider.settings,
  BELAY_PASSWORD_SIGN_IN: 'false',
}));
const { visitor, signedIn, audit } = singleSignOn(belay, provider);
const { anonymous } = belay;

const resetPassword = async (options: { email?: string; unlink?: boolean }) =>
  /Password: (\S+)/.exec(await belay.admin({ name: 'reset-password', ...options }))![1]!;

test('no password signs in, is reset or joins', async () => {
  expect(await anonymous.get('/sign-in-methods')).toEqual({ singleSignOn: true, passwords: false });
  const person = visitor();
  const { email } = person.account;
  const token = tokenOf(await belay.owner.post('/invitations', { email, role: 'admin' }));
  for (const [path, body] of Object.entries({
    '/session': OWNER,
    '/password-resets': { email: OWNER.email },
    '/invitations/accept': { token, password: OWNER.password },
  })) {
    expect([path, await reasonOf(anonymous, 'POST', path, body)]).toEqual([path, 'passwords-off']);
  }
  expect(await person.signOn({ invitation: token })).toBe('/');
});

test('one from the command line works for a day, and so does its session', async () => {
  const password = await resetPassword({});
  const owner = await anonymous.signIn(OWNER.email, password);
  belay.clock.advance(23 * HOUR);
  expect(await owner.post('/agents/resume', { password })).toMatchObject({ paused: false });
  belay.clock.advance(HOUR);
  expect(await reasonOf(owner, 'GET', '/session')).toBe('unauthenticated');
  await expect(anonymous.signIn(OWNER.email, password)).rejects.toThrow('turned off');
});

test('a suspended member gets one only by being unlinked, and is linked again at their next sign-in', async () => {
  const person = await signedIn();
  const { email } = person.account;
  person.account.groups = [];
  await person.signOn();

  await expect(resetPassword({ email })).rejects.toThrow('Add --unlink');
  const password = await resetPassword({ email, unlink: true });
  const member = await anonymous.signIn(email, password);
  expect((await member.get('/session')).user).toMatchObject({ id: person.id, singleSignOn: false });
  const [row] = await audit({ tool: 'reset_password', target: person.id });
  expect(row.detail).toContain('Unlinked');

  expect((await signedIn({ email })).id).toBe(person.id);
  await expect(anonymous.signIn(email, password)).rejects.toThrow('turned off');
});

// Last, because it uses the limit up.
test('one address can make 120 requests a minute', async () => {
  let served = 0;
  while ((await reasonOf(anonymous, 'POST', '/sso/sign-in')) !== 'rate-limit') {
    expect(++served).toBeLessThanOrEqual(240);
  }
  expect(served).toBeGreaterThan(100);
});
