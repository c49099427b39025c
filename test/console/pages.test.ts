// With SCREENSHOTS set to a folder, this also saves a picture of every page, in every look.
import type { Page } from 'playwright-core';
import { links } from '#contracts';
import { OWNER, pairs, useBelay } from '../support/belay.js';
import { Repository } from '../support/repository.js';
import { button, dialog, expectText, field, PHONE, useBrowser } from './browser.js';
import { faultsOf } from './looks.js';
import { usePrometheus } from './prometheus.js';
import { addAlertSource, addMember, firing, freezeAgent, mailedLink } from './scenes.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const LOGGED = '<script>alert(2)</script><a href="javascript:alert(3)">here</a>';
const { SCREENSHOTS } = process.env;

const prometheus = usePrometheus();
const belay = useBelay();
const open = useBrowser(belay);

interface View {
  address: string;
  /** The last text to load. */
  shows: string;
  /** What leads on from there. */
  next?: (page: Page) => Promise<unknown>;
  signedOut?: boolean;
}

let views: Record<string, View>;

const press = (name: string) => async (page: Page) => {
  await button(page, name).first().click();
  await dialog(page).waitFor();
};

beforeAll(async () => {
  const [web, checkout] = await Promise.all([
    belay.addApp({ name: 'storefront', env: { POOL_SIZE: '10', SESSION_SECRET: 'a long secret' } }),
    belay.addApp({ name: 'checkout', env: { NEEDS: 'QUEUE' } }),
    belay.addApp({ name: 'worker', deploy: false }),
  ]);
  const odd = await belay.connect({ agent: MARKUP, name: '<b>bold</b>' });
  const reverted = await odd.ended(
    await odd.call('set_env_vars', { app: web.id, set: pairs({ CRASH: 'yes' }), note: MARKUP }),
  );
  const frozen = await freezeAgent(belay, web, { name: 'laptop' });
  await web.print(`${LOGGED}\n`);
  const billing = {
    plan: MARKUP,
    monthlyPrice: 1900,
    currency: 'EUR',
    periodEnd: new Date().toISOString(),
  };
  await belay.owner.post('/wallet/top-ups', { amount: 5000, currency: 'EUR', reference: MARKUP });
  await belay.owner.patch(`/apps/${web.id}`, { billing });
  const url = `http://127.0.0.1:${checkout.port}/`;
  await belay.owner.post('/models', { name: MARKUP, baseUrl: url });
  await belay.owner.post(`/apps/${checkout.id}/checks`, {
    kind: 'uptime',
    name: MARKUP,
    url,
    failuresToOpen: 1,
  });
  const incident = await mailedLink(belay, '/incidents/');
  await addMember(belay, 'Auditor', 'restricted');
  const invitation = await belay.owner.post('/invitations', {
    email: 'invited@example.com',
    role: 'admin',
  });

  const shop = await new Repository(belay).addApp({ name: 'shop', env: { POOL_SIZE: '10' } });
  await belay.owner.patch(`/apps/${shop.id}/preview-settings`, {
    enabled: true,
    set: pairs({ SANDBOX: 'yes' }),
  });
  await belay.owner.post(`/apps/${shop.id}/previews`, { version: 'main' });
  const { plan } = await odd.call('request_plan', {
    environment: 'production',
    note: MARKUP,
    steps: [
      {
        app: shop.id,
        action: 'env',
        set: pairs({ POOL_SIZE: '50', BANNER: MARKUP, KEY: 'k'.repeat(300) }),
      },
      { app: shop.id, action: 'deploy', version: 'main' },
      { app: web.id, action: 'stop' },
    ],
  });

  const sendAlerts = await addAlertSource(belay, MARKUP);
  await sendAlerts(
    firing(
      {
        alertname: 'HighErrorRate',
        severity: 'critical',
        belay_app: 'shop/production/storefront',
        team: MARKUP,
      },
      { summary: MARKUP, description: LOGGED, runbook_url: `javascript:${'a'.repeat(100)}` },
    ),
    firing({ alertname: MARKUP, severity: 'warning', node: 'n'.repeat(100) }),
  );
  const escalation = await odd.call('escalate', {
    app: web.id,
    summary: `Errors began with the new pool size, and a restart did not help. May I put it back? ${MARKUP}`,
  });
  const metricsSettings = `/settings/environments/${belay.environment.id}/prometheus`;
  await belay.owner.put(`/environments/${belay.environment.id}/metrics`, {
    url: prometheus.url,
    queries: [
      { name: 'heap', unit: 'bytes', query: 'heap_bytes{job="$app"}' },
      { name: MARKUP, query: 'absent_total{job="$app"}' },
    ],
  });
  await belay.owner.post(`/incidents/${incident.split('/').at(-1)}/answer`, { text: MARKUP });

  await belay.anonymous.post('/password-resets', { email: OWNER.email });

  const [app, agent] = [links.app(web.id), links.connection(frozen.id)];
  views = {
    overview: { address: '/', shows: 'Needs you' },
    apps: { address: '/apps', shows: 'storefront' },
    'app-down': { address: links.app(checkout.id), shows: 'fatal: QUEUE is not set' },
    deployments: {
      address: `${app}/deployments`,
      shows: MARKUP,
      next: (page) => page.getByText('Requests wait').click(),
    },
    job: { address: links.job(web.id, reverted.id), shows: 'told to crash' },
    environment: { address: `${app}/environment`, shows: MARKUP },
    'add-variables': { address: `${app}/environment`, shows: MARKUP, next: press('Add') },
    timeline: {
      address: `${app}/timeline`,
      shows: 'Put back what ran before',
      next: (page) => page.getByText('Put back what ran before').click(),
    },
    instances: { address: `${app}/instances`, shows: '1 of 1 ready' },
    logs: { address: `${app}/logs`, shows: LOGGED },
    'app-settings': { address: `${app}/settings`, shows: 'Settle seconds' },
    billing: { address: `${app}/settings`, shows: MARKUP, next: press('Change billing') },
    wallet: { address: links.wallet(), shows: `${MARKUP}, up to` },
    checks: { address: `${links.app(checkout.id)}/checks`, shows: 'Open incident' },
    'add-check': { address: `${app}/checks`, shows: 'No checks', next: press('Add check') },
    incidents: { address: '/incidents', shows: `checkout: ${MARKUP}` },
    incident: { address: incident, shows: 'Jobs just before' },
    escalation: {
      address: links.incident(escalation.incident.id),
      shows: 'Undo it under Environment',
    },
    'incident-timeline': {
      address: links.incident(escalation.incident.id),
      shows: 'Suspect',
      next: (page) => page.getByText('began to fire').scrollIntoViewIfNeeded(),
    },
    'unmatched-alerts': { address: '/incidents/unmatched', shows: 'It matches no app.' },
    'alert-sources': { address: '/settings/alert-sources', shows: 'Last heard' },
    'alert-receiver': {
      address: '/settings/alert-sources',
      shows: 'Last heard',
      async next(page) {
        await press('Add alert source')(page);
        await field(page, 'Name').fill(`Source ${Date.now()}`);
        await button(dialog(page), 'Add alert source').click();
        await expectText(page, 'webhook_configs');
      },
    },
    metrics: { address: `${app}/metrics`, shows: 'Highest' },
    prometheus: { address: metricsSettings, shows: 'Query 2' },
    models: { address: '/settings/models', shows: `${MARKUP} at` },
    'add-process': { address: '/apps/new', shows: 'Run a process' },
    'add-workloads': { address: '/apps/new?from=cluster', shows: 'No cluster is configured' },
    history: { address: '/history', shows: `by "${MARKUP}" (<b>bold</b>)` },
    'all-changes': { address: '/history/timeline', shows: 'Put back what ran before' },
    previews: { address: links.previews(shop.id), shows: 'expires' },
    plans: { address: '/plans', shows: 'Plan for' },
    plan: { address: links.plan(plan.id), shows: 'BANNER=' },
    agents: { address: '/agents', shows: MARKUP },
    agent: { address: agent, shows: 'Latest env changes' },
    'lift-freeze': { address: agent, shows: 'Latest env changes', next: press('Lift freeze') },
    'agent-access': { address: `${links.connection(odd.id)}/access`, shows: MARKUP },
    'agent-keys': { address: `${agent}/keys`, shows: 'Revoke key' },
    connect: { address: '/agents/new', shows: 'Maintainer' },
    connected: {
      address: '/agents/new',
      shows: 'Maintainer',
      async next(page) {
        await field(page, 'Connection name').fill('desk');
        await button(page, 'Create connection').click();
        await expectText(page, 'claude mcp add');
      },
    },
    audit: {
      address: '/audit',
      shows: `by "${MARKUP}"`,
      next: (page) => button(page, 'More filters').click(),
    },
    'audit-row': {
      address: '/audit?tool=create_connection',
      shows: 'create_connection',
      next: (page) => page.getByText('create_connection').first().click(),
    },
    members: { address: '/settings/members', shows: 'invited@example.com' },
    projects: { address: '/settings/projects', shows: 'production' },
    'edit-environment': { address: '/settings/projects', shows: 'production', next: press('Edit') },
    'add-pagerduty': {
      address: links.channels(),
      shows: 'Delivered',
      async next(page) {
        await press('Add channel')(page);
        await dialog(page).getByText('PagerDuty').click();
      },
    },
    channels: { address: links.channels(), shows: 'Delivered' },
    'personal-keys': { address: '/settings/keys', shows: 'No keys' },
    account: { address: '/settings/account', shows: 'Current password' },
    paused: {
      address: '/agents',
      shows: MARKUP,
      async next(page) {
        await belay.owner.post('/agents/pause');
        await expectText(page, 'All agents are paused');
      },
    },
    'not-found': { address: links.app('gone'), shows: 'There is no such app' },
    consent: {
      address: '/consent/staged',
      shows: `${MARKUP} asks to connect`,
      next: (page) => field(page, 'Operate').check(),
    },
    'sign-in': { address: '/', shows: 'Forgot your password?', signedOut: true },
    'forgot-password': { address: '/forgot-password', shows: 'Send a link', signedOut: true },
    'reset-password': {
      address: await mailedLink(belay, links.passwordReset()),
      shows: 'Set password',
      signedOut: true,
    },
    invitation: { address: invitation.link, shows: 'Your name', signedOut: true },
  };
}, 180_000);

const LOOKS = [
  { look: 'light-wide', colorScheme: 'light' },
  { look: 'dark-phone', colorScheme: 'dark', ...PHONE },
  { look: 'dark-wide', colorScheme: 'dark' },
  { look: 'light-phone', colorScheme: 'light', ...PHONE },
] as const;

// The first two have each scheme and each width between them.
test.each(LOOKS.slice(0, SCREENSHOTS ? 4 : 2))(
  '$look: every page shows markup as text and names for ids, fits the screen, and has no serious fault',
  async ({ look, ...options }) => {
    await belay.owner.request('POST', '/agents/resume', { password: OWNER.password });
    const page = await open('/healthz', options);
    await page.route('**/api/v1/consents/staged', (route) =>
      route.fulfill({
        json: {
          client: { name: MARKUP },
          redirectUri: 'http://127.0.0.1:53682/callback',
          operateRequested: true,
          repairRequested: true,
        },
      }),
    );

    await page.route('**/api/v1/clusters', (route) => route.fulfill({ json: { items: [] } }));

    const faults: string[] = [];
    for (const [name, { address, shows, next, signedOut }] of Object.entries(views)) {
      if (signedOut) await page.context().clearCookies();
      await page.goto(address);
      await expectText(page, shows);
      await page.getByLabel('Loading').first().waitFor({ state: 'detached' });
      await next?.(page);
      faults.push(...(await faultsOf(page, `${look}-${name}`)));
    }
    expect(faults).toEqual([]);
  },
  400_000,
);
