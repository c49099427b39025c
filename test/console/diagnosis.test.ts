import { links } from '#contracts';
import { pairs, useBelay } from '../support/belay.js';
import {
  button,
  dialog,
  expectText,
  field,
  link,
  panel,
  PHONE,
  pick,
  rows,
  useBrowser,
} from './browser.js';

const belay = useBelay();
const open = useBrowser(belay);

test('a healthy app leads with the dependency that is stopped, which can be started from there', async () => {
  const db = await belay.addApp({ name: 'db' });
  const web = await belay.addApp({ name: 'web', env: { DB_URL: `http://127.0.0.1:${db.port}` } });
  await belay.act(db, 'stop');

  const page = await open('/apps?search=web', PHONE);
  await expectText(rows(page, 'web'), /dependency.down/i);

  await page.goto('/');
  await rows(panel(page, 'Needs you'), 'web').getByRole('link').first().click();
  await expectText(page, 'It depends on shop/production/db (by DB_URL)');
  await expectText(page, 'Ready, but in trouble');
  await expectText(page, /^\+\s*stopped$/);

  await link(page, 'Open shop/production/db').click();
  await page.reload();
  await page.getByRole('heading', { name: 'db' }).waitFor();
  await page.goto(links.app(web.id));
  await button(page, 'Start shop/production/db').click();
  await button(dialog(page), 'Start').click();
  await page.getByText('It depends on').waitFor({ state: 'detached' });
  expect((await belay.owner.get(`/apps/${db.id}`)).state).toBe('running');
});

test('the timeline opens into differences, and an instance leads to its logs', async () => {
  const app = await belay.addApp();
  await app.print('from the first\n');
  await belay.owner.ended(
    await belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ COLOUR: 'vermilion' }) }),
  );
  await app.print('from the second\n');

  const page = await open(links.app(app.id));
  await link(page, 'Timeline').click();
  await page.getByText('Env vars updated').click();
  await expectText(page, 'env/COLOUR');
  expect(await page.content()).not.toContain('vermilion');

  await link(page, 'Instances').click();
  await page.getByRole('link', { name: /^Logs of/ }).click();
  await expectText(page.getByRole('log'), 'from the second');
  expect(await page.getByRole('log').innerText()).not.toContain('from the first');
  await field(page, 'Instance').selectOption('all');
  await expectText(page.getByRole('log'), 'from the first');
});

test('a person says what an app depends on', async () => {
  const [app, queue] = [await belay.addApp(), await belay.addApp({ name: 'queue' })];
  const page = await open(`${links.app(app.id)}/settings`);
  await pick(page, 'Apps', 'shop/production/queue');
  await button(panel(page, 'Depends on'), 'Save').click();
  await expectText(page, 'Saved.');
  await link(page, 'Instances').click();
  await expectText(panel(page, 'Depends on'), 'queue');
  expect((await belay.owner.get(`/apps/${app.id}`)).dependsOn).toEqual([queue.id]);
});

test('an everyday setting is suggested for plain, and a password is not', async () => {
  const app = await belay.addApp({ env: { DB_HOST: 'db.internal', DB_PASSWORD: 'a long secret' } });
  await app.print('ENOTFOUND db.internal\n');
  const page = await open(`${links.app(app.id)}/environment`);
  const suggestions = panel(page, 'Everyday settings');
  await expectText(suggestions, 'DB_HOST');
  expect(await rows(suggestions).count()).toBe(1);

  await button(suggestions, 'Mark DB_HOST plain').click();
  await suggestions.waitFor({ state: 'detached' });
  await link(page, 'Logs').click();
  await expectText(page.getByRole('log'), 'ENOTFOUND db.internal');
});
