import { toolCall } from '../support/agent.js';
import { OWNER, useHarness } from '../support/harness.js';
import { InProcessBelay } from '../support/in-process/in-process-belay.js';
import { oauthClient } from '../support/oauth.js';
import { useOpenIdProvider } from '../support/openid-provider.js';
import { HOUR, reasonOf, singleSignOn, tokenOf } from '../support/single-sign-on.js';

// The hourly check, and what expires. These put the clock forward, so they never run as services.

const provider = useOpenIdProvider();
const belay = useHarness(new InProcessBelay(), () => provider.settings);
const { visitor, signedIn, audit } = singleSignOn(belay, provider);

const MINUTE = 60_000;

async function after(ms: number) {
  belay.clock.advance(ms);
  await belay.checkMembers();
}

/** An admin with a personal key and an agent. */
async function equipped() {
  const person = await signedIn();
  const { id: keyId, key } = await person.post('/personal-keys');
  const agent = await belay.connect({}, person);
  const reasons = async () => ({
    session: await reasonOf(person, 'GET', '/apps'),
    key: await reasonOf(belay.anonymous.withKey(key), 'GET', '/apps'),
    agent: (await agent.post(toolCall('whoami'))).body.error?.data.reason,
  });
  return { person, keyId, agent, reasons };
}

const WORKING = { session: undefined, key: undefined, agent: undefined };
const SUSPENDED = { session: 'unauthenticated', key: 'suspended', agent: 'suspended' };

test('each member is asked about once an hour, by a token that rotates', async () => {
  const { person, reasons } = await equipped();
  const asked = () => provider.refreshed.filter((sub) => sub === person.account.sub).length;
  await after(59 * MINUTE);
  expect(asked()).toBe(0);
  await after(MINUTE);
  await after(HOUR);
  await after(HOUR);
  expect(asked()).toBe(3);
  expect(await reasons()).toEqual(WORKING);
});

test('a check follows a changed group and address, and so do keys and agents', async () => {
  const { person, agent } = await equipped();
  Object.assign(person.account, { groups: ['staff'], email: 'moved@example.com' });
  await after(HOUR);
  expect(await person.member()).toMatchObject({ id: person.id, role: 'restricted' });
  expect((await agent.call('restart_app', { app: 'any' })).reason).toBe('permission');
  expect((await audit({ target: person.id })).slice(0, 2)).toMatchObject([
    {
      tool: 'change_member_role',
      actor: { type: 'system' },
      detail: 'role: "admin" → "restricted"',
    },
    { tool: 'change_member_address' },
  ]);
});

test('a refusal suspends all that is theirs, and only their next sign-in brings it back', async () => {
  const { person, keyId, agent, reasons } = await equipped();
  const byHand = await belay.connect({}, person);
  await person.post(`/connections/${byHand.id}/suspend`);
  const token = tokenOf(
    await person.post('/invitations', { email: 'spare@example.com', role: 'admin' }),
  );

  provider.accounts.delete(person.account.sub);
  await after(HOUR);
  expect(await reasons()).toEqual(SUSPENDED);
  expect((await person.member()).singleSignOn.suspension).toBe('refused');
  const path = `/connections/${agent.id}`;
  expect(await belay.owner.get(path)).toMatchObject({ status: 'suspended', makerSuspended: true });
  expect(await reasonOf(belay.owner, 'POST', `${path}/resume`)).toBe('wrong-state');
  expect(await reasonOf(belay.anonymous, 'POST', '/invitations/preview', { token })).toBe(
    'not-found',
  );
  const [{ callId }] = await audit({ tool: 'suspend_member', target: person.id });
  expect((await audit({ callId })).map(({ tool, target }) => [tool, target])).toEqual([
    ['suspend_member_connection', byHand.id],
    ['suspend_member_connection', agent.id],
    ['suspend_personal_key', keyId],
    ['suspend_member', person.id],
  ]);

  provider.accounts.set(person.account.sub, person.account);
  await after(HOUR);
  expect(await reasons()).toEqual(SUSPENDED);
  await person.signOn();
  expect(await reasons()).toEqual(WORKING);
  expect((await belay.owner.get(`/connections/${byHand.id}`)).status).toBe('suspended');
  expect(await audit({ tool: 'resume_member', target: person.id })).toHaveLength(1);
});

test('a member who is left with no group is suspended, with the agents that they let in by OAuth', async () => {
  const { person, reasons } = await equipped();
  const { owner } = belay;
  belay.owner = person;
  const client = oauthClient(belay);
  const { refresh } = await client.signIn().finally(() => (belay.owner = owner));

  person.account.groups = ['other'];
  await after(HOUR);
  expect(await reasons()).toEqual(SUSPENDED);
  expect((await person.member()).singleSignOn.suspension).toBe('no-group');
  const agent = client.agentWith((await refresh()).body);
  expect((await agent.post(toolCall('whoami'))).status).toBe(403);
});

test.each([
  ['an outage', { status: 503 }],
  ['a rate limit', { status: 429, error: 'slow_down' }],
  ['a wrong client secret', { status: 401, error: 'invalid_client' }],
  ['a bad request that nothing explains', { status: 400 }],
  ['an outage after the token has rotated', { path: '/me', status: 500 }],
])('%s suspends nobody, and the check is made again in five minutes', async (_what, failure) => {
  const { person, reasons } = await equipped();
  provider.failure = failure;
  person.account.groups = ['staff'];
  await after(25 * HOUR);
  expect(await reasons()).toEqual(WORKING);
  expect(belay.log).toContain(
    `"${person.id}","cause":"the provider answered HTTP ${failure.status}`,
  );

  provider.mend();
  await after(5 * MINUTE);
  expect(await person.member()).toMatchObject({
    role: 'restricted',
    singleSignOn: { suspension: null },
  });
});

test('the refusal of an old token does not undo a sign-in that came meanwhile', async () => {
  await after(HOUR);
  belay.clock.advance(30 * MINUTE);
  const { person, reasons } = await equipped();
  await after(30 * MINUTE);
  const { account } = person;
  provider.accounts.delete(account.sub);
  provider.beforeAnswer = () => {
    provider.accounts.set(account.sub, account);
    return person.signOn();
  };
  await after(30 * MINUTE);
  expect(await audit({ member: person.id, tool: 'sso_sign_in' })).toHaveLength(2);
  expect(await reasons()).toEqual(WORKING);
});

test('without a refresh token, a sign-in counts for a day', async () => {
  provider.givesRefreshTokens = false;
  const { person, reasons } = await equipped();
  expect((await person.member()).singleSignOn.hourly).toBe(false);
  await after(23 * HOUR);
  expect(await reasons()).toEqual(WORKING);
  await after(HOUR);
  expect(await reasons()).toEqual(SUSPENDED);
  await person.signOn();
  expect(await reasons()).toEqual(WORKING);
});

test("an earlier issuer's token is never sent, and its members move over by their address", async () => {
  const [moving, gone] = [await signedIn(), await signedIn()];
  await belay.withDatabase((sql) =>
    sql(`UPDATE identities SET issuer = 'https://old.example.com/' WHERE user_id = ANY($1)`, [
      [moving.id, gone.id],
    ]),
  );
  await after(HOUR);
  expect((await signedIn({ email: moving.account.email })).id).toBe(moving.id);
  await after(23 * HOUR);
  expect(provider.refreshed).not.toContain(gone.account.sub);
  expect((await gone.member()).singleSignOn.suspension).toBe('lapsed');
  expect((await moving.member()).singleSignOn.suspension).toBeNull();
});

test('an attempt lasts ten minutes, and a confirmation five', async () => {
  const late = visitor();
  const back = await late.leave('/sso/sign-in', { returnTo: '/apps' });
  belay.clock.advance(11 * MINUTE);
  expect(await late.comeBack(back)).toBe('/apps#sso=expired');
  expect((await audit({ tool: 'sso_sign_in' }))[0]).toMatchObject({ detail: 'expired' });

  const person = await signedIn();
  await person.confirm();
  belay.clock.advance(5 * MINUTE);
  expect(await reasonOf(person, 'POST', '/agents/resume')).toBe('confirmation-required');
});

test("a key that a member has added to a colleague's connection stops with them", async () => {
  const person = await signedIn();
  const colleagues = await belay.connect();
  const added = colleagues.withKey((await person.post(`/connections/${colleagues.id}/keys`)).key);
  const statuses = () =>
    Promise.all(
      [colleagues, added].map(async (each) => (await each.post(toolCall('whoami'))).status),
    );
  expect(await statuses()).toEqual([200, 200]);

  provider.accounts.delete(person.account.sub);
  await after(HOUR);
  expect(await statuses()).toEqual([200, 403]);
  await belay.owner.delete(`/members/${person.id}`);
  expect(await statuses()).toEqual([200, 401]);
});

test('a member is still asked about after a sign-in that brings no refresh token, and after a mistyped issuer', async () => {
  const person = await signedIn();
  provider.givesRefreshTokens = false;
  await person.signOn();
  const setIssuer = (to: string) =>
    belay.withDatabase((sql) =>
      sql(`UPDATE identities SET issuer = ${to} WHERE user_id = $1`, [person.id]),
    );
  await setIssuer("issuer || 'x'");
  await after(HOUR);
  await setIssuer('left(issuer, -1)');
  await after(5 * MINUTE);
  expect(provider.refreshed).toContain(person.account.sub);
});

// Last, because it takes the owner's password away.
test('the last owner keeps the role until there is another, but is suspended like anybody', async () => {
  const first = await signedIn({ email: OWNER.email, groups: ['staff'] });
  belay.owner = await signedIn();
  await after(HOUR);
  expect((await first.member()).role).toBe('owner');
  expect(await audit({ tool: 'keep_last_owner' })).toHaveLength(2);

  const second = await signedIn({ groups: ['leads'] });
  await after(HOUR);
  expect((await first.member()).role).toBe('restricted');

  provider.accounts.delete(second.account.sub);
  await after(HOUR);
  expect(await second.isSignedIn()).toBe(false);

  const third = await signedIn({ groups: ['leads'] });
  third.account.groups = ['staff'];
  await after(HOUR);
  expect((await third.member()).role).toBe('owner');
});
