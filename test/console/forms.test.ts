// What every form, notice and name has in common.
import type { Page } from 'playwright-core';
import { links } from '#contracts';
import { pairs, useBelay } from '../support/belay.js';
import { eventually } from '../support/wait.js';
import { button, dialog, expectText, field, link, pick, rows, useBrowser } from './browser.js';
import { expectSound } from './looks.js';

const belay = useBelay();
const open = useBrowser(belay);

test.each([
  ['en-GB', '1,000', 1000],
  ['de-DE', '1.000', 1000],
  ['fr-FR', '1 000', 1000],
  ['en-GB', '1,5', 'Write a whole number.'],
  ['de-DE', '1.5', 'Write a whole number.'],
  ['en-GB', '2.5', 'Write a whole number.'],
  ['en-GB', '0', 'Write 1 or more.'],
  ['en-GB', ' ', 'Write a whole number.'],
])('in %s, typing %s gives %s', async (locale, typed, result) => {
  const { id } = await belay.connect({ limits: { callsPerMinute: 7 } });
  const page = await open(`${links.connection(id)}/access`, { locale });
  const calls = page.locator('[name=callsPerMinute]');
  await calls.clear();
  await calls.pressSequentially(typed);
  await button(page, 'Save limits').click();

  await expectText(page, typeof result === 'string' ? result : 'Saved');
  const { limits } = await belay.owner.get(`/connections/${id}`);
  expect(limits.callsPerMinute).toBe(typeof result === 'string' ? 7 : result);
});

test("a refusal calls a field by the form's label, in a sentence", async () => {
  const page = await open('/agents/new');
  await field(page, 'Connection name').fill('   ');
  await button(page, 'Create connection').click();
  await expectText(page.getByRole('alert'), 'Connection name: Must not be empty.');
});

test.each<[string, (page: Page) => Promise<unknown>]>([
  ['a double click', (page) => button(page, 'Create connection').dblclick()],
  [
    'two presses before the page is drawn again',
    (page) => page.evaluate(`[1, 2].forEach(() => document.querySelector('form').requestSubmit())`),
  ],
])('%s sends a form once', async (name, press) => {
  const page = await open('/agents/new');
  const sent: string[] = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.url()));
  await field(page, 'Connection name').fill(name);
  await press(page);
  await expectText(page, 'claude mcp add');
  expect(sent).toHaveLength(1);
});

test('a busy app links to its job, and shows no id', async () => {
  const app = await belay.addApp();
  const page = await open(links.app(app.id));
  await button(page, 'Restart').click();
  const { job } = await belay.owner.patch(`/apps/${app.id}/env`, {
    set: pairs({ SLOW_MS: '60000' }),
  });
  await button(dialog(page), 'Restart').click();

  await expectText(dialog(page), 'The app is busy');
  expect(await link(dialog(page), 'job').getAttribute('href')).toBe(links.job(app.id, job.id));
  await expectSound(page, 'busy');
  await belay.owner.post(`/deployments/${job.id}/cancel`);
});

test('a deleted app has its name in the ledger, on the Access tab and in the audit log', async () => {
  const app = await belay.addApp({ name: 'retired' });
  const agent = await belay.connect({ grant: { apps: [app.id] } });
  await belay.owner.post('/wallet/top-ups', { amount: 5000, currency: 'EUR', reference: 'first' });
  const periodEnd = new Date().toISOString();
  const billing = { plan: 'small', monthlyPrice: 100, currency: 'EUR', periodEnd };
  await belay.owner.patch(`/apps/${app.id}`, { billing });
  await eventually(async () =>
    expect((await belay.owner.get('/wallet/ledger')).items).toHaveLength(2),
  );
  await belay.owner.ended(await belay.owner.delete(`/apps/${app.id}`));

  const page = await open('/healthz');
  for (const address of [links.wallet(), `${links.connection(agent.id)}/access`, '/audit']) {
    await page.goto(address);
    await expectText(page, 'shop/production/retired (deleted)');
  }
});

test('the audit log is filtered by an app, and by a date that is typed over another', async () => {
  const app = await belay.addApp({ name: 'hidden', deploy: false });
  await (await belay.connect({ grant: { apps: [] } })).call('get_app', { app: 'hidden' });
  const page = await open('/audit?since=2020-05-06T07:08:00.000Z', {
    locale: 'en-US',
    timezoneId: 'UTC',
  });
  await field(page, 'From').focus();
  await page.keyboard.type('11232025', { delay: 50 });
  await page.waitForURL(/since=2025-11-23T07%3A08/);

  await pick(page, 'App', 'shop/production/hidden');
  await page.waitForURL(new RegExp(`target=${app.id}`));
  await expectText(rows(page, 'get_app'), 'hidden');
  expect(await field(page, 'From').inputValue()).toBe('2025-11-23T07:08');
  await link(page, 'Clear').click();
  await eventually(async () => expect(await field(page, 'App').inputValue()).toBe(''));
});
