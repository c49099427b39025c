import { links } from '#contracts';
import { OWNER, useBelay } from '../support/belay.js';
import {
  button,
  confirm,
  dialog,
  expectText,
  field,
  link,
  panel,
  rows,
  signIn,
  useBrowser,
} from './browser.js';
import { addMember, mailedLink } from './scenes.js';

const belay = useBelay();
const open = useBrowser(belay);

test('a person joins by the link in an invitation, which works once', async () => {
  const owner = await open('/settings/members');
  await button(owner, 'Invite').click();
  await field(owner, 'E-mail').fill('invited@example.com');
  await field(owner, 'Admin').check();
  await button(owner, 'Send invitation').click();

  const address = await mailedLink(belay, links.invitation());
  const page = await open(address, { as: belay.anonymous });
  await field(page, 'Your name').fill('Invited');
  await field(page, 'New password').fill('a password of their own');
  await button(page, 'Join').click();
  await link(page, 'Connect an agent').waitFor();
  expect((await belay.owner.get('/members')).items[0]).toMatchObject({
    name: 'Invited',
    role: 'admin',
  });

  await page.goto(address);
  await expectText(page, 'has been used');
});

test('a password is reset by e-mail, and then changed', async () => {
  const { email } = await addMember(belay, 'Forgetful', 'admin');
  const page = await open('/', { as: belay.anonymous });
  await link(page, 'Forgot your password?').click();
  await button(page, 'Send a link').waitFor();
  await field(page, 'E-mail').fill(email);
  await button(page, 'Send a link').click();
  await page.goto(await mailedLink(belay, links.passwordReset()));
  await field(page, 'New password').fill('the second password');
  await button(page, 'Set password').click();

  await link(page, 'Settings').click();
  await link(page, 'Account').click();
  await field(page, 'Current password').fill('the second password');
  await field(page, 'New password').fill('the third password');
  await button(page, 'Change password').click();
  await expectText(page, 'Your password is changed.');

  await page.getByRole('button', { name: 'Forgetful' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await signIn(page, { email, password: 'the third password' });
  await link(page, 'Connect an agent').waitFor();
  await expect(belay.anonymous.signIn(email, 'the second password')).rejects.toThrow('wrong');
});

test('a restricted member is refused by the page, and by the API', async () => {
  const app = await belay.addApp({ deploy: false, env: { TOKEN: 'not for their eyes' } });
  const agent = await belay.connect();
  const { person } = await addMember(belay, 'Auditor', 'admin');
  const owner = await open('/settings/members');
  await button(rows(owner, 'Auditor'), 'Role').click();
  await field(owner, 'Restricted').check();
  await button(dialog(owner), 'Save').click();
  await expectText(rows(owner, 'Auditor'), 'Restricted');

  const page = await open('/agents/new', { as: person });
  await expectText(page, 'Your role is restricted');
  const lastToLoad = {
    [`${links.app(app.id)}/environment`]: 'None is attached.',
    [`${links.connection(agent.id)}/access`]: 'Changes an hour',
    '/settings/members': 'Auditor (you)',
  };
  for (const [address, text] of Object.entries(lastToLoad)) {
    await page.goto(address);
    await expectText(page, text);
    expect(
      await page.getByRole('main').getByRole('button', { disabled: false }).allInnerTexts(),
    ).toEqual([]);
  }

  for (const [path, data] of [
    [`/apps/${app.id}/env/TOKEN/reveal`, {}],
    [`/apps/${app.id}/env/changes/1/undo`, {}],
    [`/apps/${app.id}/actions`, { action: 'deploy' }],
    [`/connections/${agent.id}/revoke`, {}],
    ['/invitations', { email: 'friend@example.com', role: 'admin' }],
  ] as const) {
    const reply = await page.request.post(`/api/v1${path}`, { data });
    expect(await reply.json()).toMatchObject({ status: 403, reason: 'permission' });
  }
});

test('a member who is removed is put out, and told why', async () => {
  const { person, ...account } = await addMember(belay, 'Leaver', 'admin');
  const page = await open('/apps', { as: person });
  await link(page, 'Overview').waitFor();
  const owner = await open('/settings/members');
  await confirm(owner, 'Remove', rows(owner, 'Leaver'));
  await signIn(page, account);
  await expectText(page, 'You are no longer a member of any organization.');
});

test('a personal key works until it is revoked', async () => {
  const page = await open('/settings/keys');
  await button(page, 'New key').click();
  await button(page, 'Create key').click();
  const script = belay.anonymous.with({
    authorization: `Bearer ${await page.getByText(/^belay_pk_/).innerText()}`,
  });
  expect((await script.request('GET', '/apps')).status).toBe(200);
  expect((await belay.owner.get('/personal-keys')).items).toMatchObject([{ guards: false }]);
  await button(page, 'Done').click();
  await confirm(page, 'Revoke key');
  await expectText(page, /^Revoked$/);
  expect((await script.request('GET', '/apps')).status).toBe(401);
  expect(await page.getByText('Can loosen guards').count()).toBe(0);

  await button(page, 'New key').click();
  await field(page, 'Can loosen guards').check();
  await button(page, 'Create key').click();
  await button(page, 'Done').click();
  await expectText(page, 'Can loosen guards');
  expect((await belay.owner.get('/personal-keys')).items[0].guards).toBe(true);
});

test('a new channel sends a test, and shows its delivery', async () => {
  const page = await open(links.channels());
  await button(page, 'Add channel').click();
  await field(page, 'Name').fill('On call');
  await field(page, 'Recipients').fill('on-call@example.com');
  await button(dialog(page), 'Add channel').click();
  await button(rows(panel(page, 'Channels'), 'On call'), 'Send a test').click();
  await expectText(rows(panel(page, 'Deliveries'), 'on-call@example.com'), 'Delivered');
  expect(belay.mailbox.mails.flatMap(({ recipients }) => recipients)).toContain(
    'on-call@example.com',
  );
});

test('a session that ends asks for the password, and keeps the address', async () => {
  const session = await belay.anonymous.signIn(OWNER.email, OWNER.password);
  const page = await open('/history?status=failed', { as: session });
  await expectText(page, 'No job matches');
  await session.delete('/session');
  await signIn(page);
  expect(await field(page, 'Result').inputValue()).toBe('failed');
});

test("a link into another of one's organizations switches to it", async () => {
  const { stdout } = await belay.withDatabase(() =>
    belay.cli(['admin', 'create-org', '--name', 'second', '--owner', OWNER.email]),
  );
  const inSecond = belay.owner.with({ 'belay-organization': /org_\w+/.exec(stdout)![0] });
  const agent = await belay.connect({ name: 'elsewhere', grant: {} }, inSecond);

  const page = await open(links.connection(agent.id));
  await expectText(page, 'Claude Code (elsewhere)');
  await page.getByRole('button', { name: 'second' }).click();
  await page.getByRole('menuitem').first().click();
  await expectText(page, 'shop / production');
  expect(new URL(page.url()).pathname).toBe('/');
}, 180_000);
