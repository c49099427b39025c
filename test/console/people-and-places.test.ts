import { links, NotificationType } from '#contracts';
import { useBelay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { useReceiver } from '../support/receiver.js';
import { button, confirm, dialog, expectText, field, panel, rows, useBrowser } from './browser.js';
import { expectSound } from './looks.js';
import { addMember, mailedLink } from './scenes.js';

const receiver = useReceiver();
const belay = useBelay();
const open = useBrowser(belay);

const channelNamed = async (name: string) =>
  (await belay.owner.get('/channels')).items.find((each: Json) => each.name === name);
const projectNames = async () =>
  (await belay.owner.get('/projects')).items.map(({ name }: Json) => name);

test('a channel with every box ticked gets every event, and its row and the overview say when it is failing', async () => {
  receiver.status = 503;
  const page = await open(links.channels());
  await button(page, 'Add channel').click();
  await dialog(page).getByText('Slack', { exact: true }).click();
  await field(page, 'Name').fill('On call');
  await field(page, "Slack's incoming webhook URL").fill(receiver.url);
  await button(dialog(page), 'Add channel').click();
  const channel = rows(panel(page, 'Channels'), 'On call');
  await button(channel, 'Send a test').click();
  expect((await channelNamed('On call')).events.sort()).toEqual(
    NotificationType.options.toSorted(),
  );

  const delivery = rows(panel(page, 'Deliveries'), 'On call');
  for (const row of [channel, delivery]) {
    await expectText(row, 'Failing');
    await expectText(row, 'Answered HTTP 503');
  }
  await delivery.locator('summary').click();
  await expectSound(page, 'failing-channel');
  await expectText(rows(panel(await open('/'), 'Needs you'), 'On call'), 'Answered HTTP 503');

  await button(page, 'More for On call').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await button(dialog(page), 'Delete').click();
  await expectText(delivery, 'Cancelled');
});

test('removing a member offers to take their address out of channels', async () => {
  const { email } = await addMember(belay, 'Leaver', 'admin');
  await belay.owner.post('/channels', {
    kind: 'email',
    name: 'Team',
    to: [email, 'team@example.com'],
  });
  await belay.owner.post('/channels', { kind: 'email', name: 'Alone', to: [email] });
  const page = await open('/settings/members');
  await button(rows(page, 'Leaver'), 'Remove').click();
  await expectText(dialog(page), `Take ${email} out of “Alone” and “Team”`);
  await expectText(dialog(page), 'the mail of “Alone” will go to the owners');
  await expectSound(page, 'remove-member');
  await button(dialog(page), 'Remove').click();
  await rows(page, 'Leaver').waitFor({ state: 'detached' });
  expect((await channelNamed('Team')).to).toEqual(['team@example.com']);

  await button(page, 'Invite').click();
  await expectText(dialog(page), 'Everything but billing, the wallet and managing owners.');
});

test('a former member resets their password, and the used link is refused at once', async () => {
  const { email, person } = await addMember(belay, 'Returner', 'admin');
  await belay.owner.delete(`/members/${(await person.get('/session')).user.id}`);
  await belay.owner.post('/invitations', { email, role: 'admin' });
  await belay.anonymous.post('/password-resets', { email });
  const page = await open(await mailedLink(belay, links.passwordReset()), { as: belay.anonymous });
  await field(page, 'New password').fill('the second password');
  await button(page, 'Set password').click();
  await expectText(page, 'open the link in your invitation');

  await page.reload();
  await expectText(page, 'That link has been used');
  expect(await field(page, 'New password').count()).toBe(0);
  await expectSound(page, 'used-reset-link');
});

test('a refused app leaves no project, and a typo can be renamed or deleted', async () => {
  const page = await open('/apps/new');
  await field(page, 'Name').fill('a/b');
  await field(page, 'Project').fill('blgo');
  await field(page, 'Environment').fill('live');
  await field(page, 'Program').fill('true');
  await button(page, 'Add app').click();
  await page.getByRole('alert').waitFor();
  expect(await projectNames()).toEqual(['shop']);

  const { id } = await belay.owner.post('/projects', { name: 'blgo' });
  await belay.owner.post(`/projects/${id}/environments`, { name: 'live' });
  await page.goto('/settings/projects');
  await button(rows(page, 'blgo'), 'Rename').click();
  await field(page, 'Name').fill('blog');
  await expectSound(page, 'rename-project');
  await button(dialog(page), 'Rename').click();
  await dialog(page).waitFor({ state: 'detached' });
  await rows(page, 'blog').waitFor();
  await expectSound(page, 'projects');

  for (const name of ['live', 'blog']) {
    await confirm(page, 'Delete', rows(page, name));
    await rows(page, name).waitFor({ state: 'detached' });
  }
  expect(await projectNames()).toEqual(['shop']);
});

test('with no mail server, a forgotten password is sent to the command', async () => {
  await belay.stop();
  delete belay.env.SMTP_URL;
  await belay.start();
  const page = await open('/forgot-password', { as: belay.anonymous });
  await expectText(page, 'Mail is not set up');
  await expectText(page, 'belay admin reset-password');
  await expectSound(page, 'no-mail');
  const { warning } = await belay.anonymous.post('/password-resets', { email: 'any@example.com' });
  expect(warning).toContain('belay admin reset-password');

  await expectText(rows(await open(links.channels()), "Owners' e-mail"), 'No mail server');
});
