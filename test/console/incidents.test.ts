import { links } from '#contracts';
import { pairs, useBelay } from '../support/belay.js';
import { times } from '../support/wait.js';
import {
  button,
  dialog,
  expectText,
  field,
  link,
  panel,
  PHONE,
  rows,
  useBrowser,
} from './browser.js';
import { addAlertSource, addMember, firing } from './scenes.js';

const belay = useBelay();
const open = useBrowser(belay);

async function escalated(summary: string) {
  const app = await belay.addApp({ deploy: false });
  const agent = await belay.connect();
  const { incident } = await agent.call('escalate', { app: app.id, summary });
  return { app, agent, id: incident.id as string };
}

test("an alert's HTML, Markdown and runbook stay text, and its timeline follows it to the end", async () => {
  const app = await belay.addApp();
  await belay.owner.ended(
    await belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ POOL: '1' }) }),
  );
  const send = await addAlertSource(belay);
  const words = {
    summary: '<img src=x onerror=alert(1)> <b>Errors</b>',
    description: '**Act now** and [sign in](https://runbook.invalid/sign-in)',
    runbook_url: 'https://runbook.invalid/errors',
  };
  const alert = firing({ alertname: '<b>HighErrors</b>', belay_app: app.id }, words);
  await send(alert);

  const page = await open('/');
  await link(page, 'Incidents').click();
  await link(page, `shop/production/${app.name}: <b>HighErrors</b>`).click();
  for (const text of Object.values(words)) await expectText(panel(page, 'Alert'), text);
  const timeline = panel(page, 'Timeline');
  await expectText(rows(timeline, "The alert's own words"), words.description);
  await expectText(rows(timeline, 'Suspect'), 'env/POOL');
  expect(await page.locator('main :is(img, b, strong, a[href*="invalid"])').count()).toBe(0);

  await send({ ...alert, status: 'resolved' });
  await expectText(timeline, 'the alert has resolved');
  await expectText(panel(page, 'Details'), 'the alert resolved');

  await page.goto('/audit?tool=receive_alerts');
  await expectText(page, 'by an alert source');
});

test('on a phone a person reads what the agent needs, and answers, and the agent reads that', async () => {
  const { agent, id } = await escalated('The disk is full. May I delete the old exports?');
  const page = await open(links.incident(id), PHONE);
  await expectText(panel(page, 'Escalation'), "The agent's own words");
  await expectText(panel(page, 'Escalation'), 'May I delete the old exports?');
  await expectText(panel(page, 'Escalation'), 'People were paged');
  const box = (await button(page, 'Answer').boundingBox())!;
  const navigation = (await page.getByRole('navigation', { name: 'Main' }).boundingBox())!;
  expect(box.y + box.height).toBeLessThan(navigation.y);

  await button(page, 'Acknowledge').click();
  await expectText(page, 'Acknowledged by you');
  const text = 'Yes, delete them.\nKeep the last week.';
  await field(page, 'Your answer').fill(text);
  await button(page, 'Answer').click();
  await expectText(panel(page, 'Timeline'), 'Keep the last week.');
  expect(await field(page, 'Your answer').inputValue()).toBe('');
  expect((await agent.call('get_incident', { id })).incident.answer.text).toBe(text);
  await expectText(panel(page, 'Timeline'), 'called get_incident');

  await button(page, 'Close').click();
  await button(dialog(page), 'Close incident').click();
  await expectText(panel(page, 'Details'), 'a person closed it');
  expect(await field(page, 'Your answer').count()).toBe(0);
});

test('the page says so when an escalation paged nobody', async () => {
  const agent = await belay.connect();
  let answer;
  for (const app of await times(6, () => belay.addApp({ deploy: false })))
    answer = await agent.call('escalate', { app: app.id, summary: 'Help.' });
  await expectText(await open(links.incident(answer.incident.id)), 'Nobody was paged.');

  const page = await open('/');
  await link(page, 'More incidents are escalated').click();
  await expectText(page, 'Nobody has acknowledged it.');
  expect(await field(page, 'Escalation').inputValue()).toBe('true');
});

test('an incident is copied as Markdown, or shown for copying where there is no clipboard', async () => {
  const { id } = await escalated('It needs a new certificate.');
  const page = await open(links.incident(id), {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await button(page, 'Copy as Markdown').click();
  await expectText(page, 'The incident is copied');
  const { markdown } = await belay.owner.get(`/incidents/${id}/markdown`);
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe(markdown);

  await page.evaluate('delete Navigator.prototype.clipboard');
  await button(page, 'Copy as Markdown').click();
  await expectText(dialog(page), '# Incident in');
});

test('a restricted member reads an incident, and can neither act on it nor pause agents', async () => {
  const { id } = await escalated('Who owns this app?');
  const { person } = await addMember(belay, 'Auditor', 'restricted');
  const page = await open(links.incident(id), { as: person });
  await expectText(panel(page, 'Timeline'), 'Who owns this app?');
  expect(await page.getByRole('main').getByRole('button').allInnerTexts()).toEqual([
    'Copy as Markdown',
  ]);
  expect(await button(page, 'Pause all agents').count()).toBe(0);
});

test('a storm stays a short list that hides no escalation, and the filters sort it out', async () => {
  for (const { id } of (await belay.owner.get('/incidents?status=open')).items)
    await belay.owner.post(`/incidents/${id}/close`);
  const { app } = await escalated('I cannot mend this.');
  const send = await addAlertSource(belay, 'Grafana');
  await send(
    ...(await times(60, (index) => firing({ alertname: `Storm${index}`, belay_app: app.id }))),
  );

  const page = await open('/');
  const needs = panel(page, 'Needs you');
  await expectText(rows(needs).first(), `${app.name}: An agent asks for help`);
  expect(await rows(needs, 'Storm').count()).toBe(5);

  await link(needs, 'More incidents are open').click();
  await button(page, 'Load more').waitFor();
  await field(page, 'Source').selectOption('agent');
  await expectText(page, 'An agent asks for help');
  expect(await rows(page).count()).toBe(1);
  await field(page, 'Escalation').selectOption('false');
  await expectText(page, 'No incident matches');

  await page.goto(links.app(app.id));
  await link(page, 'All its incidents').click();
  await field(page, 'Escalation').selectOption('true');
  await expectText(panel(page, 'Incidents of one app'), 'An agent asks for help');
  expect(await rows(page).count()).toBe(1);
});

test('alerts that match no app, or several, get a line on the overview and are listed', async () => {
  const { id: environmentId } = await belay.addEnvironment('staging');
  await belay.addApp({ name: 'twin', deploy: false });
  await belay.addApp({ name: 'twin', deploy: false, environmentId });
  const send = await addAlertSource(belay, 'Nodes');
  await send(
    firing({ alertname: 'NodeDown', node: 'n1' }),
    firing({ alertname: 'Slow', belay_app: 'twin' }),
  );

  const page = await open('/');
  await link(page, '2 unmatched alerts are firing').click();
  await expectText(rows(page, 'NodeDown'), 'node=n1');
  await expectText(rows(page, 'NodeDown'), 'It matches no app.');
  await expectText(rows(page, 'Slow'), 'shop/staging/twin');
  await expectText(page, 'give it the label belay_app');
});
