import type { Page } from 'playwright-core';
import { links } from '#contracts';
import { pairs, useBelay } from '../support/belay.js';
import { oauthClient } from '../support/oauth.js';
import { useReceiver } from '../support/receiver.js';
import { button, dialog, expectText, field, link, panel, useBrowser } from './browser.js';
import { expectSound } from './looks.js';
import { addMember, freezeAgent } from './scenes.js';

const callback = useReceiver();
const belay = useBelay();
const open = useBrowser(belay);
const { register, authorizeUrl, signIn } = oauthClient(belay);

async function consentLink(state: string) {
  const redirect_uri = `${callback.url}/callback`;
  return authorizeUrl((await register()).client_id, { redirect_uri, state });
}

async function answerWith(page: Page, name: string) {
  await button(page, name).click();
  await page.waitForURL(`${callback.url}/callback?*`);
  return Object.fromEntries(new URL(page.url()).searchParams);
}

test('a plan shows its values exactly, the old ones on request, and warns of its agent', async () => {
  const [app, agent] = await Promise.all([belay.addApp({ deploy: false }), belay.connect()]);
  await belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ MOTD: 'old  one', GONE: 'bye' }) });
  const { plan } = await agent.call('request_plan', {
    environment: belay.environment.id,
    steps: [
      { app: app.id, action: 'env', set: pairs({ MOTD: '  a    b ' }), remove: ['GONE'] },
      { app: app.id, action: 'env', set: pairs({ MOTD: 'last' }) },
    ],
  });
  const page = await open(links.plan(plan.id));
  const steps = panel(page, 'Steps');
  await expectText(steps, 'MOTD="last"');
  expect(await steps.innerText()).toContain('MOTD="  a    b "');
  expect(await page.content()).not.toContain('old  one');

  for (const name of ['MOTD', 'GONE', 'MOTD']) {
    await button(steps, `Show old value of ${name}`).first().click();
    await button(steps, `Hide old value of ${name}`).first().waitFor();
  }
  await expectText(steps, /Old value: MOTD=" /);
  expect((await steps.innerText()).match(/Old value: .*/g)).toEqual([
    'Old value: MOTD="old  one"',
    'Old value: GONE="bye"',
    'Old value: MOTD="  a    b "',
  ]);
  expect((await belay.owner.get('/audit?tool=reveal_env_var')).items).toHaveLength(2);

  await belay.owner.patch(`/connections/${agent.id}`, { grant: {} });
  await belay.owner.post(`/connections/${agent.id}/suspend`);
  await expectText(page, 'Its connection is suspended.');
  await expectSound(page, 'plan-warned');
  await button(page, 'Apply').click();
  await expectText(dialog(page), /is suspended.*no longer granted shop/);
  await expectSound(page, 'plan-warned-apply');
});

test('two consent pages in two tabs both work', async () => {
  const first = await open(await consentLink('first'));
  await button(first, 'Allow').waitFor();
  const second = await first.context().newPage();
  await second.goto(await consentLink('second'));
  for (const [state, page] of Object.entries({ first, second })) {
    await field(page, 'Connection name').fill(state);
    expect(await answerWith(page, 'Allow')).toMatchObject({ state, code: expect.any(String) });
  }
});

test('a restricted member is told why they cannot allow, and can deny', async () => {
  const { person } = await addMember(belay, 'Rita', 'restricted');
  const page = await open(await consentLink('s'), { as: person });
  await expectText(page, 'Only an owner or an admin can connect an agent');
  await expectSound(page, 'consent-restricted');
  expect(await answerWith(page, 'Deny')).toMatchObject({ error: 'access_denied' });
});

test('the switch that a refusal names is where it says', async () => {
  const { agent, path } = await signIn();
  const refusal = () => agent.call('restart_app', { app: 'none' });
  expect((await refusal()).message).toMatch(/switch Operate on.* Access tab/);

  const page = await open(path.replace('connections', 'agents'));
  await link(page, 'Access').click();
  await page.getByRole('switch', { name: 'Operate' }).press('Space');
  await expectSound(page, 'access-operate');
  await button(page, 'Save access').click();
  await expectText(page, 'Saved.');
  expect((await refusal()).reason).toBe('grant');
});

test("a freeze names the limit that was passed, and a key shows its connection's status", async () => {
  const { id } = await freezeAgent(belay, await belay.addApp());
  await belay.owner.patch(`/connections/${id}`, { limits: { changesPerHour: 50 } });
  const page = await open('/');
  await expectText(panel(page, 'Needs you'), 'its limit of 1 change in');
  await page.goto(`${links.connection(id)}/keys`);
  await expectText(page, 'its limit of 1 change in');
  await expectText(panel(page, 'Keys'), 'Frozen');
  await belay.owner.post(`/connections/${id}/revoke`);
  await expectText(panel(page, 'Keys'), 'Revoked');
});
