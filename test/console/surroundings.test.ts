import { links } from '#contracts';
import { backdateStop } from '../support/backdate.js';
import { useBelay } from '../support/belay.js';
import { useUpstream } from '../support/upstream.js';
import {
  button,
  confirm,
  dialog,
  expectText,
  field,
  link,
  panel,
  pick,
  rows,
  useBrowser,
} from './browser.js';
import { mailedLink } from './scenes.js';

const upstream = useUpstream();
const belay = useBelay();
const open = useBrowser(belay);

test('an owner bills an app, tops the wallet up, and is told what a start does to the period', async () => {
  const app = await belay.addApp();
  const page = await open(`${links.app(app.id)}/settings`, { locale: 'en-US', timezoneId: 'UTC' });
  await button(page, 'Set up billing').click();
  await field(page, 'Plan').fill('Pro');
  await field(page, 'Monthly price').fill('19.99');
  await field(page, 'Currency').fill('eur');
  await field(page, 'Period ends').fill('2020-01-01T12:00');
  await button(dialog(page), 'Save').click();
  await button(dialog(page), 'Yes, save').click();

  await page.goto(await mailedLink(belay, links.wallet()));
  await button(page, 'Top up').click();
  await field(page, 'Amount').fill('50');
  await field(page, 'Currency').fill('EUR');
  await button(dialog(page), 'Top up').click();
  await button(dialog(page), 'Yes, top up').click();
  await expectText(rows(panel(page, 'Ledger'), app.name), '-€19.99');
  await expectText(panel(page, 'Wallet'), '€30.01');

  await belay.owner.patch(`/apps/${app.id}`, { billing: { periodEnd: '2100-01-10T12:00:00Z' } });
  await belay.act(app, 'stop');
  await backdateStop(belay, app, 3);
  await page.goto(links.app(app.id));
  await confirm(page, 'Start');
  await expectText(page, /"Pro", at EUR 19.99 a month.*ends on 2100-01-13/);
  await expectText(panel(page, 'Billing'), 'Jan 13, 2100');
}, 180_000);

test('a person adds a check, follows the e-mail to its incident, and mends the check', async () => {
  const app = await belay.addApp();
  const page = await open(`${links.app(app.id)}/checks`);
  await button(page, 'Add check').click();
  await field(page, 'Name').fill('Home page');
  await field(page, 'URL').fill(`http://127.0.0.1:${app.port}/`);
  await field(page, 'Keyword').fill('not on the page');
  await field(page, 'Header').fill('X-Token');
  await field(page, 'Header value').fill('a secret token');
  await field(page, 'Interval (s)').fill('1');
  await page.getByLabel('Have each job watch').check();
  await button(dialog(page), 'Add check').click();
  await expectText(panel(page, 'Checks'), 'Failing');
  expect((await belay.owner.get(`/apps/${app.id}`)).runtime.watchSeconds).toBe(60);

  await page.goto(await mailedLink(belay, '/incidents/'));
  await expectText(panel(page, 'Jobs just before'), 'Deployed');
  await link(page, 'Overview').click();
  await expectText(panel(page, 'Needs you'), `${app.name}: Home page`);

  await page.goto(`${links.app(app.id)}/checks`);
  await button(page, 'Edit').click();
  await field(page, 'Remove the keyword').check();
  await button(dialog(page), 'Save').click();
  await expectText(panel(page, 'Incidents'), 'Resolved');
  expect((await belay.owner.get(`/apps/${app.id}/checks`)).items).toMatchObject([
    { hasKeyword: false, hasHeaderValue: true },
  ]);
  await confirm(page, 'Delete');
  await expectText(page, 'No checks');
});

test('a person adds a model, grants it to a caller, and sees its spend', async () => {
  const page = await open('/agents/new');
  await expectText(page, 'Maintainer');
  expect(await field(page, 'Caller').count()).toBe(0);

  await page.goto('/settings/models');
  await button(page, 'Add model').click();
  await field(page, 'Name').fill('fast');
  await field(page, 'Base URL').fill(upstream.url);
  await field(page, 'API key').fill('upstream-secret');
  await button(dialog(page), 'Add model').click();
  await button(page, 'Edit').click();
  await field(page, 'Upstream model').fill('small-1');
  await button(dialog(page), 'Save').click();
  await expectText(page, 'small-1 at');

  await page.goto('/agents/new');
  await field(page, 'Connection name').fill('batch');
  await field(page, 'Caller').check();
  await pick(page, 'Models', 'fast');
  await button(page, 'Create connection').click();
  const snippet = await page.getByText('OPENAI_BASE_URL').innerText();
  const [, baseUrl, key] = /URL=(\S+)[^]*KEY=(\S+)/.exec(snippet)!;
  await fetch(`${baseUrl}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model: 'fast', messages: [{ role: 'user', content: 'Hi' }] }),
  });
  expect(upstream.requests).toMatchObject([
    { headers: { authorization: 'Bearer upstream-secret' } },
  ]);

  await page.goto('/settings/models');
  await expectText(rows(panel(page, 'Spend'), 'batch'), '7 in');
});
