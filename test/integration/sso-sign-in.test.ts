import { Belay } from '../support/belay.js';
import { OWNER, useHarness } from '../support/harness.js';
import { InProcessBelay } from '../support/in-process/in-process-belay.js';
import type { Json } from '../support/json.js';
import { useOpenIdProvider } from '../support/openid-provider.js';
import { AS_SERVICES } from '../support/shapes.js';
import { reasonOf, singleSignOn, tokenOf } from '../support/single-sign-on.js';
import { Visitor } from '../support/visitor.js';
import { eventually, times } from '../support/wait.js';

// As services, each sign-in is begun on one gateway and finished on the other.

const provider = useOpenIdProvider();
const belay = useHarness(AS_SERVICES ? new Belay() : new InProcessBelay(), () => provider.settings);
const { visitor, signedIn, audit } = singleSignOn(belay, provider);
const { anonymous } = belay;
const { password } = OWNER;

const invite = async (email: string, by = belay.owner) =>
  tokenOf(await by.post('/invitations', { email, role: 'admin' }));

describe('signing in', () => {
  test('makes a member with the highest role of their groups, and leads back to their page', async () => {
    const person = visitor({ groups: ['staff', 'platform', 'other'], name: 'On <b>call' });
    expect(await person.signOn({ returnTo: '/history?status=failed' })).toBe(
      '/history?status=failed',
    );
    const { user, organizations } = await person.get('/session');
    expect(user).toMatchObject({ name: 'On <b>call', singleSignOn: true });
    expect(organizations).toMatchObject([{ role: 'admin' }]);
    expect(await person.member()).toMatchObject({
      roleFromGroups: true,
      singleSignOn: { hourly: true, suspension: null },
    });
    expect(await audit({ target: user.id })).toMatchObject([
      { tool: 'link_member' },
      { tool: 'add_member', detail: expect.stringContaining('role: "admin"') },
    ]);
    expect(await audit({ member: user.id })).toMatchObject([{ tool: 'sso_sign_in' }]);
  });

  test('from several browsers at once makes one account', async () => {
    const account = provider.add();
    expect(await times(3, () => new Visitor(belay, account).signOn())).toEqual(['/', '/', '/']);
    const { items } = await belay.owner.get('/members');
    expect(items.filter(({ email }: Json) => email === account.email)).toHaveLength(1);
  });

  test.each([
    ['no-group', { groups: ['other'] }, {}, 'no group that has a role'],
    ['unverified-address', { email_verified: false }, {}, 'no verified e-mail address'],
    ['unverified-address', { email_verified: undefined }, {}, 'no verified e-mail address'],
    ['provider-refused', {}, { form: { login: 'nobody' } }, 'refused the sign-in'],
  ])(
    'that fails as %s makes nobody, says why, and is audited',
    async (outcome, claims, trip, words) => {
      const person = visitor(claims);
      expect(await person.signOn({ returnTo: '/apps', ...trip })).toBe(`/apps#sso=${outcome}`);
      expect([await person.isSignedIn(), await person.member()]).toEqual([false, undefined]);
      expect((await anonymous.get(`/sign-in-methods?outcome=${outcome}`)).failure).toContain(words);
      const [row] = await audit({ tool: 'sso_sign_in' });
      expect(row).toMatchObject({ outcome: 'refused', detail: expect.stringContaining(outcome) });
    },
  );

  test('is finished only once, and only in the browser that began it', async () => {
    const [person, other] = [visitor(), visitor()];
    const back = await person.leave('/sso/sign-in');
    await other.leave('/sso/sign-in');
    expect(await other.comeBack(back)).toBe('/#sso=expired');

    const { cookie } = person.headers;
    expect(await person.comeBack(back)).toBe('/');
    other.headers.cookie = cookie!;
    expect(await other.comeBack(back)).toBe('/#sso=provider-failed');
    expect(await other.isSignedIn()).toBe(false);
  });

  test.each(['nonce', 'code_challenge'])('fails if its %s was changed on the way', async (name) => {
    const person = visitor();
    const edit = (parameters: URLSearchParams) => parameters.set(name, 'x'.repeat(43));
    expect(await person.signOn({ edit })).toBe('/#sso=provider-failed');
    expect(await person.isSignedIn()).toBe(false);
  });

  test('is not begun while the provider is away, nor for another site, nor from an alias', async () => {
    const begin = (body: object, person = anonymous) =>
      reasonOf(person, 'POST', '/sso/sign-in', body);
    expect(await begin({ returnTo: '//example.com' })).toBe('invalid-arguments');
    const alias = anonymous.with({ origin: belay.url.replace('127.0.0.1', 'localhost') });
    expect(await begin({}, alias)).toBe('foreign-origin');
    provider.failure = { path: '/.well-known/openid-configuration', status: 503 };
    expect(await begin({})).toBe('upstream-failed');
    await eventually(() => expect(belay.log).toContain('the provider answered HTTP 503'));
  });
});

describe('an account with a password', () => {
  const resetMails = (email: string) =>
    belay.mailbox.about('Reset').filter(({ recipients }) => recipients.includes(email));

  test('is not linked by an unverified address, nor for a person with no group', async () => {
    const { email } = await belay.addMember('admin');
    expect(await visitor({ email, email_verified: false }).signOn()).toContain('unverified');
    expect(await visitor({ email, groups: [] }).signOn()).toContain('no-group');
    const member = await anonymous.signIn(email, password);
    expect((await member.get('/session')).user.singleSignOn).toBe(false);
  });

  test('is linked by a verified one, and then has no password, old session or reset', async () => {
    const before = await belay.addMember('restricted');
    const { email } = before;
    await anonymous.post('/password-resets', { email });
    const token = await eventually(() => /#(\S+)/.exec(resetMails(email)[0]!.text!)![1]);

    const person = await signedIn({ email: email.toUpperCase() });
    expect(person.id).toBe(before.id);
    expect((await person.get('/session')).organizations).toMatchObject([{ role: 'admin' }]);
    expect(await reasonOf(before, 'GET', '/session')).toBe('unauthenticated');
    await expect(anonymous.signIn(email, password)).rejects.toThrow('has no password');
    const reset = { token, password };
    expect(await reasonOf(anonymous, 'POST', '/password-resets/confirm', reset)).toBe('not-found');
    const change = { currentPassword: password, password };
    expect(await reasonOf(person, 'PUT', '/account/password', change)).toBe('passwords-off');

    await anonymous.post('/password-resets', { email });
    await anonymous.post('/password-resets', { email: OWNER.email });
    await eventually(() => expect(resetMails(OWNER.email)).toHaveLength(1));
    expect(resetMails(email)).toHaveLength(1);
  });
});

describe('a member is known by subject', () => {
  test('and their address follows the provider, if it is verified and free', async () => {
    const person = await signedIn();
    const signInWith = async (email: string, verified: boolean) => {
      Object.assign(person.account, { email, email_verified: verified });
      expect(await person.signOn()).toBe('/');
      const { user } = await person.get('/session');
      expect(user.id).toBe(person.id);
      return user.email;
    };
    expect(await signInWith('renamed@example.com', true)).toBe('renamed@example.com');
    expect(await signInWith('unverified@example.com', false)).toBe('renamed@example.com');
    expect(await signInWith(OWNER.email, true)).toBe('renamed@example.com');
  });

  test('so another subject with their address does not get their account', async () => {
    const { email } = (await signedIn()).account;
    expect(await visitor({ email }).signOn()).toBe('/#sso=address-taken');
  });
});

describe('a role', () => {
  test('follows the groups at each sign-in, and cannot be edited by hand', async () => {
    const person = await signedIn();
    const edit = { role: 'owner' };
    expect(await reasonOf(belay.owner, 'PATCH', `/members/${person.id}`, edit)).toBe(
      'managed-elsewhere',
    );
    const token = await invite('second-address@example.com', person);

    person.account.groups = ['staff'];
    await person.signOn();
    expect((await person.member()).role).toBe('restricted');
    expect(await reasonOf(anonymous, 'POST', '/invitations/preview', { token })).toBe('not-found');
  });

  test('that is gone at a sign-in ends the sessions that there are', async () => {
    const person = await signedIn();
    person.account.groups = [];
    expect(await new Visitor(belay, person.account).signOn()).toBe('/#sso=no-group');
    expect(await person.isSignedIn()).toBe(false);
  });
});

describe('an invitation', () => {
  test('is the only way back for a removed member, and gives them no password', async () => {
    const person = await signedIn({ groups: ['staff'] });
    await belay.owner.delete(`/members/${person.id}`);
    expect(await person.signOn()).toBe('/#sso=removed');

    const token = await invite(person.account.email);
    expect((await anonymous.post('/invitations/preview', { token })).takesPassword).toBe(false);
    const accept = { token, password };
    expect(await reasonOf(anonymous, 'POST', '/invitations/accept', accept)).toBe('passwords-off');
    expect(await visitor().signOn({ invitation: token })).toBe('/#sso=invitation-for-another');
    expect(await person.signOn({ invitation: token })).toBe('/');
    expect((await person.member()).role).toBe('restricted');
    expect(await person.signOn({ invitation: token })).toBe('/#sso=invitation-gone');
  });

  test('is also needed by one who was removed before they ever used the provider', async () => {
    const { id, email } = await belay.addMember('admin');
    await belay.owner.delete(`/members/${id}`);
    expect(await visitor({ email }).signOn()).toBe('/#sso=removed');
  });

  test('does not stand in for a group, and ends when its address joins by one', async () => {
    const person = visitor({ groups: [] });
    const token = await invite(person.account.email);
    expect(await person.signOn({ invitation: token })).toBe('/#sso=no-group');
    person.account.groups = ['staff'];
    await person.signOn();
    expect(await reasonOf(anonymous, 'POST', '/invitations/preview', { token })).toBe('not-found');
  });

  test('to another organization gives a role that groups leave alone', async () => {
    const other = await belay.addOrganization('other@example.com');
    const person = await signedIn({ groups: ['staff'] });
    await person.signOn({ invitation: await invite(person.account.email, other) });
    const roles = async () =>
      (await person.get('/session')).organizations.map(({ role }: Json) => role);
    expect(await roles()).toEqual(['restricted', 'admin']);

    await other.patch(`/members/${person.id}`, { role: 'owner' });
    await belay.owner.delete(`/members/${person.id}`);
    expect(await person.signOn()).toBe('/');
    expect(await roles()).toEqual(['owner']);
  });
});

describe('in place of a password', () => {
  const resume = (person: Visitor, body?: object) =>
    reasonOf(person, 'POST', '/agents/resume', body);

  test('a new sign-in counts once, and only for the session that made it', async () => {
    const person = await signedIn();
    const elsewhere = new Visitor(belay, person.account);
    await elsewhere.signOn();
    await person.post('/agents/pause');
    expect(await resume(person, { password })).toBe('confirmation-required');

    const edit = (parameters: URLSearchParams) => expect(parameters.get('max_age')).toBe('0');
    expect(await person.confirm({ returnTo: '/agents', edit })).toBe('/agents#sso=confirmed');
    expect(await resume(elsewhere)).toBe('confirmation-required');
    expect(await person.post('/agents/resume')).toMatchObject({ paused: false });
    expect(await resume(person)).toBe('confirmation-required');
  });

  test("an earlier sign-in, one of no known time, and another person's do not count", async () => {
    const [person, other] = [await signedIn(), await signedIn()];
    const allowingOld = (parameters: URLSearchParams) => {
      parameters.delete('prompt');
      parameters.set('max_age', '3600');
    };
    const askingNoTime = (parameters: URLSearchParams) => {
      parameters.delete('prompt');
      parameters.delete('max_age');
    };
    expect(await person.confirm({ edit: allowingOld, form: { secondsAgo: '600' } })).toContain(
      'not-afresh',
    );
    expect(await person.confirm({ edit: askingNoTime })).toContain('not-afresh');
    expect(await person.confirm({ form: { login: other.account.sub } })).toContain(
      'another-person',
    );
    expect(await resume(person)).toBe('confirmation-required');
    expect((await person.get('/session')).user.id).toBe(person.id);
    expect(await audit({ tool: 'sso_confirm', target: person.id })).toHaveLength(3);
  });

  test('a member with a password still gives that', async () => {
    const { owner } = belay;
    expect(await reasonOf(owner, 'POST', '/sso/confirm')).toBe('wrong-state');
    expect(await reasonOf(owner, 'POST', '/agents/resume')).toBe('invalid-arguments');
    expect(await owner.post('/agents/resume', { password })).toMatchObject({ paused: false });
  });
});

test('the gateways between them use each refresh token once', async () => {
  const people = await times(10, () => signedIn());
  const subjects = people.map(({ account }) => account.sub).toSorted();
  await belay.withDatabase((sql) =>
    sql('UPDATE identities SET next_check_at = now() WHERE subject = ANY($1)', [subjects]),
  );
  await eventually(() => expect(provider.refreshed.toSorted()).toEqual(subjects));
  for (const person of people) expect(await person.isSignedIn()).toBe(true);
});
