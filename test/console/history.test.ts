import { links } from '#contracts';
import { pairs, useBelay } from '../support/belay.js';
import { Repository } from '../support/repository.js';
import {
  button,
  confirm,
  dialog,
  expectText,
  field,
  panel,
  PHONE,
  rows,
  useBrowser,
} from './browser.js';
import { expectSound } from './looks.js';

const belay = useBelay();
const open = useBrowser(belay);

test("a change whose undo was reverted is not undone, and all of an agent's go at once", async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  const changes: Record<string, string>[] = [{ POOL: '1' }, { POOL: '2' }, { NEEDS: 'POOL' }];
  for (const set of changes)
    await agent.ended(await agent.call('set_env_vars', { app: app.id, set: pairs(set) }));
  const page = await open(links.connection(agent.id), PHONE);
  const change = (version: number) => rows(page, `· version ${version} ·`);

  await expectText(change(1), 'Replaced');
  await belay.owner.ended(await belay.owner.post(`/apps/${app.id}/env/changes/2/undo`));
  await expectText(change(2), 'Undone');
  const undo = await belay.owner.post(`/apps/${app.id}/env/changes/1/undo`);
  expect((await belay.owner.ended(undo)).status).toBe('reverted');
  await page.reload();
  await button(change(1), 'Undo').waitFor();
  expect(await change(1).innerText()).not.toMatch(/Undone|Replaced/i);
  await expectSound(page, 'agent-changes');

  await confirm(page, 'Undo all');
  await expectText(dialog(page), 'Removes NEEDS, POOL.');
  await expectSound(page, 'undo-all');
  await button(dialog(page), 'Yes, undo all').click();
  await expectText(change(1), 'Undone');
  await page.goto(`${links.app(app.id)}/environment`);
  await expectText(change(7), 'Undo of 2 changes');
  await expectText(change(5), 'Reverted');
  await expectSound(page, 'recent-changes');
});

test('a process that runs its old command says so, and is restarted from there', async () => {
  const app = await belay.addApp();
  const page = await open(`${links.app(app.id)}/settings`, PHONE);
  await field(page, 'Arguments').fill([...app.runtime.command.slice(1), '--fast'].join('\n'));
  await button(panel(page, 'Runtime'), 'Save').click();
  const notice = page.getByText('The app still runs with its old command.');
  await notice.waitFor();
  await expectSound(page, 'old-command');

  await page.goto(links.app(app.id));
  await button(page, `Restart ${app.name}`).click();
  await button(dialog(page), 'Restart').click();
  await expectText(rows(page, 'Restarted'), 'Succeeded');
  expect(await notice.count()).toBe(0);
});

test('a rollback names its version and the hold that it lifts, and history shows both', async () => {
  const repository = new Repository(belay);
  repository.tag('v2');
  const app = await repository.addApp({ name: 'till' });
  await belay.act(app, 'deploy', { version: 'v2' });
  await belay.act(app, 'stop', { hold: true });
  const gone = await belay.addApp({ name: 'till-old', deploy: false });
  await belay.owner.ended(await belay.owner.delete(`/apps/${gone.id}`));

  const page = await open(links.app(app.id));
  await button(page, 'Deploy').click();
  await expectText(dialog(page), 'lifts the hold');
  await button(dialog(page), 'Cancel').click();
  await dialog(page).waitFor({ state: 'detached' });
  await button(page, 'Roll back').click();
  await expectText(dialog(page), 'It runs v1 again');
  await expectText(dialog(page), 'lifts the hold');
  await expectSound(page, 'roll-back');
  await button(dialog(page), 'Roll back').click();
  await expectText(rows(page, 'Rolled back'), 'Succeeded');

  await page.goto('/history');
  await page.getByRole('searchbox').fill('till');
  await expectText(rows(page, 'Deleted'), 'shop/production/till-old (deleted)');
  await rows(page).nth(5).waitFor({ state: 'detached' });
  await expectText(page, 'Stopped and put on hold');
  await expectSound(page, 'history-search');
  await field(page, 'By').selectOption('Belay');
  await expectText(page, 'No job matches');
});

test('a preview that fails says why, and is redeployed at its version', async () => {
  const repository = new Repository(belay);
  const app = await repository.addApp();
  await belay.owner.patch(`/apps/${app.id}/preview-settings`, { enabled: true });
  await belay.owner.post(`/apps/${app.id}/previews`, { version: 'not-pushed' });
  const page = await open(links.previews(app.id), PHONE);
  await expectText(panel(page, 'Previews'), 'Failed, because');
  await expectSound(page, 'failed-preview');

  repository.tag('not-pushed');
  await confirm(page, 'Redeploy');
  await expectText(panel(page, 'Previews'), 'Healthy');
  expect(await page.getByText('Failed, because').count()).toBe(0);
});
