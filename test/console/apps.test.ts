import { links } from '#contracts';
import { pairs, useBelay } from '../support/belay.js';
import { eventually } from '../support/wait.js';
import {
  button,
  confirm,
  dialog,
  expectText,
  field,
  link,
  panel,
  rows,
  useBrowser,
} from './browser.js';
import { addMember, mailedLink } from './scenes.js';

const belay = useBelay();
const open = useBrowser(belay);

const valueOf = async ({ id }: { id: string }, name: string) =>
  (await belay.owner.post(`/apps/${id}/env/${name}/reveal`)).value;

test('a job appears, moves and ends without a reload', async () => {
  const app = await belay.addApp();
  const agent = await belay.connect();
  const page = await open(`${links.app(app.id)}/deployments`);
  await expectText(rows(page, 'Deployed'), 'Succeeded');

  // It cannot end by itself: the app never becomes healthy.
  await agent.call('set_env_vars', {
    app: app.id,
    set: pairs({ UNHEALTHY: 'yes' }),
    note: 'Try it out',
  });
  const job = rows(page, 'Env vars updated');
  await expectText(job, 'In progress');
  await job.getByText('Try it out').click();
  await expectText(job, 'Verifying');
  await button(job, 'Cancel this job').click();
  await expectText(job, 'Cancelled: the app is as it was.');

  await agent.call('restart_app', { app: app.id });
  await expectText(rows(page, 'Restarted'), 'Succeeded');
  expect(await rows(page).first().innerText()).toMatch(/^Restarted/);
});

test("a failed job's e-mail leads to its cause and its last logs", async () => {
  const app = await belay.addApp();
  const { job } = await belay.owner.patch(`/apps/${app.id}/env`, {
    set: pairs({ NEEDS: 'QUEUE' }),
  });
  const page = await open(await mailedLink(belay, links.job(app.id, job.id)));
  await expectText(page, 'Reverted, because');
  expect(await page.getByRole('log').innerText()).toContain('fatal: QUEUE is not set');
});

test('an undo puts a change back, unless a later one touched its names', async () => {
  const app = await belay.addApp({ deploy: false, env: { COLOUR: 'red' } });
  await belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ COLOUR: 'green' }) });
  const page = await open(`${links.app(app.id)}/environment`);
  const change = (version: number) => rows(panel(page, 'Recent changes'), `· version ${version} ·`);

  await confirm(page, 'Undo', change(1));
  await expectText(dialog(page), 'cannot be undone: a later one touched COLOUR');
  await page.keyboard.press('Escape');
  await dialog(page).waitFor({ state: 'detached' });
  expect(await valueOf(app, 'COLOUR')).toBe('green');

  await confirm(page, 'Undo', change(2));
  await expectText(change(3), 'Undo of version 2');
  expect(await valueOf(app, 'COLOUR')).toBe('red');
});

test('variables are added, revealed on the record, locked and removed', async () => {
  const app = await belay.addApp({ deploy: false });
  const page = await open(`${links.app(app.id)}/environment`);
  await button(page, 'Add').click();
  await field(page, 'Variable name').fill('CERTIFICATE');
  await field(page, 'Value').fill(' first line\nsecond line');
  await button(page, 'Save').click();
  const variable = rows(panel(page, 'Variables'), 'CERTIFICATE');

  await button(variable, 'Reveal').click();
  await expectText(variable, 'second line');
  const audit = await belay.owner.get(`/audit?target=${app.id}/CERTIFICATE`);
  expect(audit.items).toMatchObject([{ tool: 'reveal_env_var' }]);
  expect(await valueOf(app, 'CERTIFICATE')).toBe(' first line\nsecond line');

  await button(variable, 'More for CERTIFICATE').click();
  await page.getByRole('menuitem', { name: 'Lock against agents' }).click();
  await expectText(variable, 'Locked');
  await button(variable, 'More for CERTIFICATE').click();
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await button(dialog(page), 'Remove').click();
  await expectText(variable, 'Not set');
});

test('a .env file shows its difference first, and a bad line is named', async () => {
  const app = await belay.addApp({ deploy: false, env: { SAME: 'one', OTHER: 'two' } });
  const page = await open(`${links.app(app.id)}/environment`);
  await button(page, 'Import .env').click();
  await field(page, 'Contents').fill('SAME=one\nnot a line');
  await button(page, 'Preview').click();
  await expectText(dialog(page), 'Line 2:');
  await button(page, 'Back').click();

  const buffer = Buffer.from('\uFEFFexport SAME=one\r\nOTHER="three" # why\r\nFRESH=four\r\n');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: '.env', mimeType: 'text/plain', buffer });
  await eventually(async () =>
    expect(await field(page, 'Contents').inputValue()).toContain('FRESH'),
  );
  await button(page, 'Preview').click();
  await button(page, 'Save 2 variables').waitFor();
  expect(await rows(dialog(page)).allTextContents()).toEqual([
    'SAMEUnchanged',
    'OTHERChanged',
    'FRESHAdded',
  ]);
  await button(page, 'Save 2 variables').click();
  await expectText(page, 'Saved as version 2');
  expect(await valueOf(app, 'OTHER')).toBe('three');
});

test('a process is added in a new project, deployed, held and deleted', async () => {
  const page = await open('/apps/new');
  await field(page, 'Name').fill('ticker');
  await field(page, 'Project').fill('tools');
  await field(page, 'Environment').fill('staging');
  await field(page, 'Program').fill(process.execPath);
  await field(page, 'Arguments').fill('-e\nconsole.log("tick"); setInterval(() => {}, 1000)');
  await button(page, 'Add app').click();

  await link(page.getByRole('main'), 'Settings').click();
  await field(page, 'Settle seconds').fill('0.2');
  await button(panel(page, 'Runtime'), 'Save').click();
  await expectText(page, 'It holds from the next job.');
  await confirm(page, 'Deploy');
  await link(page, 'Logs').click();
  await expectText(page.getByRole('log'), 'tick');

  await button(page, 'Stop').click();
  await field(page, 'Hold').check();
  await button(dialog(page), 'Stop').click();
  await expectText(page, /^Stopped$/);
  expect((await belay.owner.get('/apps?search=ticker')).items).toMatchObject([
    { path: 'tools/staging/ticker', held: true, runtime: { settleSeconds: 0.2 } },
  ]);
  expect((await belay.owner.get('/projects')).items).toContainEqual(
    expect.objectContaining({
      name: 'tools',
      environments: [expect.objectContaining({ healthIncidents: true, openPlans: 10 })],
    }),
  );

  await link(page.getByRole('main'), 'Settings').click();
  await button(page, 'Delete app').click();
  await field(page, 'Type ticker to confirm').fill('ticker');
  await button(dialog(page), 'Delete app').click();
  await expectText(page, 'The app is deleted.');
});

test('workloads are adopted together, and one that is refused is named', async () => {
  const page = await open('/apps');
  // A cluster is the business of the k8s suite: here the API's answers are staged.
  const found = (name: string) => ({
    cluster: 'main',
    namespace: 'shop',
    workload: `deployment/${name}`,
    name,
    containers: [name],
    image: name,
    replicas: 1,
    appId: null,
  });
  await page.route('**/api/v1/clusters', (route) =>
    route.fulfill({ json: { items: [{ name: 'main', default: true }] } }),
  );
  await page.route('**/api/v1/workloads?*', (route) =>
    route.fulfill({ json: { items: [found('cart'), found('search')] } }),
  );
  const sent: unknown[] = [];
  await page.route('**/api/v1/apps', (route) => {
    if (route.request().method() !== 'POST') return route.fallback();
    return sent.push(route.request().postDataJSON().runtime) === 1
      ? route.fulfill({
          status: 409,
          contentType: 'application/problem+json',
          json: { status: 409, detail: 'The name is taken.' },
        })
      : route.fulfill({ status: 201, json: {} });
  });

  await page.goto('/apps/new?from=cluster');
  await field(page, 'Namespace').fill('shop');
  await button(page, 'Find workloads').click();
  await field(page, 'All').check();
  await field(page, 'Project').fill('shop');
  await field(page, 'Environment').fill('production');
  await page.keyboard.press('Tab');
  await button(page, 'Add 2 apps').click();
  await expectText(page, 'Added 1 of 2. deployment/cart: The name is taken.');
  expect(sent).toEqual(
    ['cart', 'search'].map((name) => ({
      kind: 'kubernetes',
      cluster: 'main',
      namespace: 'shop',
      workload: `deployment/${name}`,
      allowManaged: false,
    })),
  );
});

test('history says who did each thing', async () => {
  const app = await belay.addApp();
  const [kept, revoked] = [
    await belay.connect({ name: 'laptop' }),
    await belay.connect({ agent: 'Codex', name: 'ci' }),
  ];
  const { person: admin } = await addMember(belay, 'Admin', 'admin');
  const jobs = [];
  for (const agent of [kept, revoked])
    await agent.ended(await agent.call('restart_app', { app: app.id }));
  await admin.ended(await admin.post(`/apps/${app.id}/actions`, { action: 'restart' }));
  for (const action of ['stop', 'start']) jobs.push(await belay.act(app, action));
  await belay.owner.post(`/connections/${revoked.id}/revoke`);
  // Only a cluster reports outside changes, and only a later Belay has other kinds of actor.
  const [outside, unknown] = jobs;
  await belay.withDatabase(async (sql) => {
    const setActor = `UPDATE jobs SET state = jsonb_set(state, '{actor,type}', to_jsonb($2::text)) WHERE id = $1`;
    await sql(setActor, [outside.id, 'external']);
    await sql(setActor, [unknown.id, 'scheduler']);
  });

  const page = await open(`${links.app(app.id)}/deployments`);
  await rows(page).first().waitFor();
  expect(await page.getByText(/^by /).allInnerTexts()).toEqual([
    'by another source',
    'by another source',
    'by Admin',
    'by "Codex" (ci) (revoked)',
    'by "Claude Code" (laptop)',
    'by you',
  ]);
}, 180_000);
