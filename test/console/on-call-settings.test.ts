import { parse } from 'yaml';
import { links } from '#contracts';
import { OWNER, useBelay } from '../support/belay.js';
import { useReceiver } from '../support/receiver.js';
import { eventually } from '../support/wait.js';
import {
  button,
  confirm,
  dialog,
  expectText,
  field,
  link,
  panel,
  PHONE,
  rows,
  useBrowser,
} from './browser.js';
import { usePrometheus } from './prometheus.js';
import { firing } from './scenes.js';

const pagerDuty = useReceiver();
const prometheus = usePrometheus();
const belay = useBelay();
const open = useBrowser(belay);

test('all agents are paused from a phone with no password, and resumed only with one', async () => {
  const app = await belay.addApp();
  const agent = await belay.connect();
  const page = await open('/history', PHONE);
  await confirm(page, 'Pause all agents');
  await expectText(page, 'All agents are paused');
  expect(await agent.call('restart_app', { app: app.id })).toMatchObject({
    reason: 'agents-paused',
  });

  await link(page, 'Apps').click();
  await expectText(page, /Paused by you on .*\d/);
  await button(page, 'Resume').click();
  await field(page, 'Your password').fill('not my password');
  await button(dialog(page), 'Resume').click();
  await dialog(page).getByRole('alert').waitFor();
  await field(page, 'Your password').fill(OWNER.password);
  await button(dialog(page), 'Resume').click();
  await button(page, 'Pause all agents').waitFor();
  await expectText(page, 'Agents can make changes again.');
  expect(await agent.ended(await agent.call('restart_app', { app: app.id }))).toMatchObject({
    status: 'succeeded',
  });
});

test('a new environment starts with health incidents and ten open plans, which can be changed', async () => {
  const page = await open('/settings/projects');
  await expectText(rows(page, 'production'), 'Health incidents are off. Up to 1 open plan.');
  await button(page, 'New environment').click();
  await field(page, 'Name').fill('canary');
  await button(dialog(page), 'Create').click();
  await expectText(rows(page, 'canary'), 'Health incidents are on. Up to 10 open plans.');

  await button(rows(page, 'canary'), 'Edit').click();
  await field(page, 'Health incidents').uncheck();
  await field(page, 'Open plans').fill('3');
  await button(dialog(page), 'Save').click();
  await expectText(rows(page, 'canary'), 'Health incidents are off. Up to 3 open plans.');
});

test("an alert source's receiver is shown once, and works until the source is deleted", async () => {
  const app = await belay.addApp({ deploy: false });
  const page = await open('/settings');
  await link(page, 'Alert sources').click();
  await button(page, 'Add alert source').click();
  await field(page, 'Name').fill('Main Alertmanager');
  await dialog(page).getByRole('combobox', { name: 'Environments' }).fill('production');
  await page.getByRole('option', { name: 'shop/production' }).click();
  await field(page, 'Name').click();
  await button(dialog(page), 'Add alert source').click();

  const shown = (name: string) => page.getByRole('group', { name }).locator('pre').innerText();
  const [webhook] = parse(await shown('Receiver')).receivers[0].webhook_configs;
  const key = webhook.http_config.authorization.credentials;
  expect(await shown('Key')).toBe(key);
  await page.getByRole('tab', { name: 'Grafana' }).click();
  expect(await shown('URL')).toBe(`${belay.url}/api/v1/alerts`);
  await button(page, 'Done').click();
  await dialog(page).waitFor({ state: 'detached' });
  expect(await page.content()).not.toContain(key);
  await expectText(page, 'For apps in shop/production.');
  await expectText(page, 'It has sent nothing yet.');

  const alerts = [firing({ alertname: 'Slow', belay_app: app.id })];
  const send = () => belay.anonymous.withKey(key).request('POST', '/alerts', { alerts });
  expect((await send()).status).toBe(200);
  await expectText(page, 'Last heard just now');
  await confirm(page, 'Delete');
  await expectText(page, 'No alert sources');
  expect((await send()).status).toBe(401);
});

test('a PagerDuty channel starts with only escalations, and gets one', async () => {
  const routingKey = 'k'.repeat(32);
  const page = await open(links.channels());
  await button(page, 'Add channel').click();
  expect(await field(page, 'An agent escalates to a person').isChecked()).toBe(true);
  await dialog(page).getByText('PagerDuty').click();
  await field(page, 'Name').fill('On call');
  await field(page, 'Routing key').fill(routingKey);
  await field(page, 'URL').fill(pagerDuty.url);
  await button(dialog(page), 'Add channel').click();
  await expectText(rows(panel(page, 'Channels'), 'On call'), '127.0.0.1');
  expect((await belay.owner.get('/channels')).items).toContainEqual(
    expect.objectContaining({ kind: 'pagerduty', events: ['incident.escalated'] }),
  );

  const app = await belay.addApp({ deploy: false });
  await (await belay.connect()).call('escalate', { app: app.id, summary: 'Please look.' });
  await eventually(() =>
    expect(pagerDuty.requests.map(({ body }) => JSON.parse(body))).toMatchObject([
      { routing_key: routingKey, event_action: 'trigger' },
    ]),
  );
});

test("an app's Metrics tab leads to the Prometheus setting, and then charts its queries", async () => {
  const app = await belay.addApp({ deploy: false });
  const page = await open(links.app(app.id));
  await link(page, 'Metrics').click();
  await link(page, 'Set up Prometheus').click();
  await field(page, 'URL').fill(prometheus.url);
  await field(page, 'Header').fill('Authorization');
  await field(page, 'Header value').fill('Bearer a-secret');
  await button(page, 'Add query').click();
  await field(page, 'Name').fill('heap');
  await field(page, 'Unit').fill('bytes');
  await field(page, 'PromQL').fill('heap_bytes');
  await button(page, 'Save').click();
  await expectText(page.getByRole('alert'), 'Must hold $namespace');
  await field(page, 'PromQL').fill('heap_bytes{job="$app"}');
  await button(page, 'Save').click();

  // Saved again with the header's value left empty, which keeps it.
  await button(page, 'Remove Prometheus').waitFor();
  await button(page, 'Add query').click();
  await field(page, 'Name').last().fill('errors');
  await field(page, 'PromQL').last().fill('absent_total{job="$app"}');
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === 'PUT'),
    button(page, 'Save').click(),
  ]);

  await page.goBack();
  await expectText(panel(page, 'heap'), 'Latest: 2 MiB');
  await expectText(panel(page, 'heap'), 'Highest: 3 MiB');
  await page.getByRole('img', { name: /^heap from/ }).waitFor();
  await expectText(panel(page, 'errors'), 'The query has no data.');
  await field(page, 'Span').selectOption('1d');
  await eventually(() =>
    expect(prometheus.asked).toContainEqual({
      query: `heap_bytes{job="${app.name}"}`,
      seconds: 86_400,
      authorization: 'Bearer a-secret',
    }),
  );

  await link(page, 'Prometheus settings').click();
  await confirm(page, 'Remove Prometheus');
  await button(page, 'Remove Prometheus').first().waitFor({ state: 'detached' });
  await page.goBack();
  await expectText(page, 'This environment has no Prometheus');
});
