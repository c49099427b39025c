import { links } from '#contracts';
import { useBelay } from '../support/belay.js';
import type { SampleApp } from '../support/sample-app.js';
import { eventually } from '../support/wait.js';
import { button, expectText, field, link, panel, pick, rows, useBrowser } from './browser.js';

const belay = useBelay();
const open = useBrowser(belay);
let app: SampleApp;

// Copies of one real app and one real job. Their ids sort before any real one.
beforeAll(async () => {
  app = await belay.addApp({ name: 'original' });
  await belay.act(app, 'stop');
  await belay.withDatabase(async (sql) => {
    await sql(`
      INSERT INTO apps (id, organization_id, project_id, environment_id, name, version, state_version, state)
      SELECT copy.id, organization_id, project_id, environment_id, copy.name, version, state_version,
        state || to_jsonb(copy)
      FROM apps, (
        SELECT 'app_' || lpad(n::text, 26, '0') AS id, 'copy-' || lpad(n::text, 4, '0') AS name
        FROM generate_series(1, 2000) AS n) AS copy`);
    await sql(`
      INSERT INTO jobs (id, organization_id, app_id, position, open, created_at, state)
      SELECT copy.id, organization_id, app_id, 1000 + n, false, created_at, state || (to_jsonb(copy) - 'n')
      FROM (SELECT * FROM jobs LIMIT 1) AS job, (
        SELECT n, 'job_' || lpad(n::text, 26, '0') AS id, 'ticket ' || lpad(n::text, 6, '0') AS note
        FROM generate_series(1, 100000) AS n) AS copy`);
    await sql('ANALYZE');
  });
}, 300_000);

test('2,000 apps load by cursor, and can be searched', async () => {
  const page = await open('/');
  await expectText(panel(page, 'Apps'), 'copy-2000');
  await link(page, 'All apps').click();
  const copies = page.getByRole('link', { name: /^copy-/ });
  await eventually(async () => expect(await copies.count()).toBe(49));
  await Promise.all([page.waitForRequest(/\/apps\?.*cursor=/), button(page, 'Load more').click()]);
  await eventually(async () => expect(await copies.count()).toBe(99));

  await field(page, 'Search apps').fill('COPY-0007');
  await eventually(async () => expect(await copies.allInnerTexts()).toEqual(['copy-0007']));
});

test('any of them can be granted', async () => {
  const agent = await belay.connect({ grant: {} });
  const page = await open(`${links.connection(agent.id)}/access`);
  await pick(page, 'Apps', 'shop/production/copy-0007');
  await button(page, 'Save access').click();
  await expectText(page, 'Saved.');
  expect((await agent.call('get_app', { app: 'copy-0007' })).app.path).toBe(
    'shop/production/copy-0007',
  );
});

test.each([
  ["an app's", () => `${links.app(app.id)}/deployments`],
  ['all', () => '/history'],
])('100,000 rows of %s history load by cursor, and can be searched', async (_whose, address) => {
  const page = await open(address());
  await eventually(async () => expect(await rows(page).count()).toBe(50));
  await Promise.all([
    page.waitForRequest(/\/deployments\?.*cursor=/),
    button(page, 'Load more').click(),
  ]);
  await eventually(async () => expect(await rows(page).count()).toBe(100));

  await page.getByRole('searchbox').fill('ticket 000007');
  await eventually(async () =>
    expect(await rows(page).allInnerTexts()).toEqual([expect.stringContaining('ticket 000007')]),
  );
});
