import { links } from '#contracts';
import { useBelay } from '../support/belay.js';
import { eventually } from '../support/wait.js';
import { button, dialog, expectText, field, panel, useBrowser } from './browser.js';

const belay = useBelay();
const open = useBrowser(belay);

const valueOf = async ({ id }: { id: string }, name: string) =>
  (await belay.owner.post(`/apps/${id}/env/${name}/reveal`)).value;

test('a value is replaced, or saved empty, only after a question', async () => {
  const app = await belay.addApp({ deploy: false, env: { Db__Url: 'old' } });
  const page = await open(`${links.app(app.id)}/environment`);
  await button(panel(page, 'Variables'), 'Add').click();
  await field(page, 'Variable name').fill('Db__Url');
  await field(page, 'Value').fill('new');
  await button(page, 'Save').click();
  await expectText(dialog(page), 'Db__Url is set already, and its value will be replaced.');
  expect(await valueOf(app, 'Db__Url')).toBe('old');
  await button(page, 'Yes, save').click();
  await dialog(page).waitFor({ state: 'hidden' });

  await button(page, 'More for Db__Url').click();
  await page.getByRole('menuitem', { name: 'Change the value' }).click();
  await button(page, 'Save').click();
  await expectText(dialog(page), 'The value of Db__Url is empty.');
  expect(await valueOf(app, 'Db__Url')).toBe('new');
  await button(page, 'Yes, save').click();
  await eventually(async () => expect(await valueOf(app, 'Db__Url')).toBe(''));
});

test('a lock shows, and is lifted, under any spelling of its name', async () => {
  const app = await belay.addApp({ deploy: false, env: { api_key: 'secret' } });
  await belay.owner.patch(`/apps/${app.id}/env/API_KEY`, { locked: true });
  const page = await open(`${links.app(app.id)}/environment`);
  await button(page, 'More for api_key').click();
  await page.getByRole('menuitem', { name: 'Unlock' }).click();
  await eventually(async () =>
    expect((await belay.owner.get(`/apps/${app.id}/env`)).lockedNames).toEqual([]),
  );
});

test('a .env file in Windows-1252 is refused by its encoding, and one in UTF-16 is read', async () => {
  const app = await belay.addApp({ deploy: false });
  const page = await open(`${links.app(app.id)}/environment`);
  const preview = async (buffer: Buffer, shown: string) => {
    await page.locator('input[type=file]').setInputFiles({ name: '.env', mimeType: '', buffer });
    await eventually(async () =>
      expect(await field(page, 'Contents').inputValue()).toContain(shown),
    );
    await button(page, 'Preview').click();
  };
  const text = 'DB_PASS=grün-4711\r\nASSETS=${BASE}/static\r\n';
  await button(page, 'Import .env').click();
  await preview(Buffer.from(text, 'latin1'), 'DB_PASS');
  await expectText(dialog(page), /Line 1: .*Windows-1252/);
  expect(await button(page, 'Save 1 variable').isDisabled()).toBe(true);
  await button(page, 'Back').click();

  await preview(Buffer.from(`\uFEFF${text}`, 'utf16le'), 'grün');
  await expectText(dialog(page), 'Line 2: ASSETS seems to refer to another variable');
  await button(page, 'Save 2 variables').click();
  await eventually(async () => expect(await valueOf(app, 'DB_PASS')).toBe('grün-4711'));
});

test('an international address can be invited', async () => {
  const page = await open('/settings/members');
  await button(page, 'Invite').click();
  await field(page, 'E-mail').fill('josé@bücher.example');
  await page.keyboard.press('Enter');
  await expectText(dialog(page), 'josé@xn--bcher-kva.example');
});
