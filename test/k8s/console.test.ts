import { links } from '#contracts';
import {
  button,
  confirm,
  dialog,
  expectText,
  field,
  panel,
  PHONE,
  rows,
  useBrowser,
} from '../console/browser.js';
import { expectSound } from '../console/looks.js';
import { addAlertSource, firing, mailedLink } from '../console/scenes.js';
import { eventually } from '../support/wait.js';
import { addNamespace, kubectl, objects } from './support/cluster.js';
import { useGitops } from './support/gitops.js';
import { givenInstalled } from './support/installed.js';
import { cronJobOf, manifestOf } from './support/manifests.js';
import { containerPatch, givenRepairable } from './support/repairs.js';
import { useSite } from './support/site.js';

const site = useSite();
const { belay } = site;
const open = useBrowser(belay);
const gitops = useGitops();

test('on a phone, "Restore to before this" shows the difference first, and leads past a spec that was never good', async () => {
  const { web, outside, container } = await givenRepairable(site);
  const good = await container();
  const args = [`--<b>${'long'.repeat(40)}</b>`];
  await outside(
    'patch',
    web.reference,
    ...containerPatch({ image: 'idle.test/app:crash', args, securityContext: { runAsUser: 7 } }),
  );
  await outside('set', 'env', web.reference, 'MODE=wild');

  const page = await open(`${links.app(web.id)}/timeline`, PHONE);
  await page.getByText(`Changed ${web.reference}`).first().tap();
  await button(page, 'Restore to before this').tap();
  await expectText(dialog(page), 'never proved good');
  expect(await button(dialog(page), 'Restore').isDisabled()).toBe(true);

  await button(dialog(page), 'Go back to that spec').tap();
  await expectText(dialog(page), '+ idle.test/app:1');
  await expectText(dialog(page), args[0]!);
  await expectText(dialog(page), 'may undo a security fix');
  await expectSound(page, 'restore');
  expect((await container()).image).toBe('idle.test/app:crash');

  await button(dialog(page), 'Restore').tap();
  await web.shows({ job: { kind: 'restore', status: 'succeeded' } });
  expect(await container()).toEqual(good);
  await page.goto(`${links.app(web.id)}/deployments/${(await web.history())[0].id}`);
  await expectText(page, '- idle.test/app:crash');
});

test("on a phone, an alert's link leads to the diagnosis and the difference, and two taps restore", async () => {
  const { web, outside, container } = await givenRepairable(site);
  const good = await container();
  await outside('set', 'image', web.reference, 'app=idle.test/app:crash');
  await web.shows({ health: 'degraded' });
  const sendAlerts = await addAlertSource(belay);
  await sendAlerts(
    firing({ alertname: 'HighErrorRate', belay_app: `shop/production/${web.name}` }),
  );

  const page = await open(await mailedLink(belay, '/incidents/'), PHONE);
  const diagnosis = page.getByRole('status').filter({ hasText: 'Likely cause' });
  await expectText(diagnosis, '+ idle.test/app:crash');
  await expectSound(page, 'alert');
  await button(diagnosis, `Restore ${web.name}`).tap();
  await expectText(dialog(page), '+ idle.test/app:1');
  await button(dialog(page), 'Restore').tap();

  await web.shows({ job: { kind: 'restore', status: 'succeeded' } });
  expect(await container()).toEqual(good);
  await expectText(page, 'An alert or a check can take a few minutes to clear.');
  expect(await button(page, `Restore ${web.name}`).count()).toBe(0);
  await expectSound(page, 'alert-after-restore');
});

test('a person restores from a finding, scales, resizes, restarts one instance, and sets bounds', async () => {
  const { web, outside } = await givenRepairable(site);
  await outside('delete', 'service', web.name);
  const page = await open(links.app(web.id), PHONE);
  const send = async (opener: string, submit: string, fields: Record<string, string> = {}) => {
    await button(page, opener).tap();
    for (const [label, value] of Object.entries(fields))
      await field(dialog(page), label).fill(value);
    await button(dialog(page), submit).tap();
    await web.shows({ job: { kind: submit.toLowerCase(), status: 'succeeded' } });
  };
  await send(`Restore ${web.name}`, 'Restore');

  await page.goto(`${links.app(web.id)}/instances`);
  await send('Resize', 'Resize', { 'Memory limit': '1Gi' });
  await send('Scale', 'Scale', { Replicas: '3' });
  const [{ metadata }] = await web.pods();
  await rows(page, metadata.name).first().waitFor();
  await expectSound(page, 'instances-of-workload');
  await send(`Restart ${metadata.name}`, 'Restart');
  expect((await web.pods()).map((pod) => pod.metadata.name)).not.toContain(metadata.name);

  await page.goto(`${links.app(web.id)}/settings`);
  await field(page, 'Most replicas').fill('6');
  await button(panel(page, 'Runtime'), 'Save').tap();
  await web.shows({ runtime: { bounds: { maxReplicas: 6 }, settleSeconds: 0.3 } });
});

test('on a phone, "Undo all" shows what an agent scaled, and takes it back', async () => {
  const { web, agent, run } = await givenRepairable(site);
  await run('scale_app', { replicas: 4 });
  const page = await open(links.connection(agent.id), PHONE);

  await confirm(page, 'Undo all');
  await expectText(dialog(page), 'No instance is replaced.');
  await expectSound(page, 'undo-repairs');
  await button(dialog(page), 'Yes, undo all').tap();
  await web.shows({ job: { kind: 'undo', status: 'succeeded' } });
  expect(await web.pods()).toHaveLength(2);
});

test('a person adopts a namespace by a rule, and sees a CronJob by its runs, and a workload that is gone', async () => {
  const namespace = await addNamespace();
  await objects.create(cronJobOf(namespace, 'report'));
  await objects.create(manifestOf(namespace, 'passing', { idle: true }));
  await kubectl('-n', namespace, 'create', 'job', 'report-by-hand', '--from=cronjob/report');

  const page = await open('/apps/new?from=cluster', PHONE);
  await field(page, 'Namespace').fill(namespace);
  await button(page, 'Find workloads').tap();
  await button(page, 'Adopt all, now and later').tap();
  await field(dialog(page), 'Project').fill('ruled');
  await field(dialog(page), 'Environment').fill('live');
  await expectSound(page, 'add-rule');
  await button(dialog(page), 'Add rule').tap();
  await rows(page, 'passing').first().waitFor();
  await kubectl('-n', namespace, 'delete', 'deployment/passing');
  await expectText(rows(page, 'passing'), 'Gone');

  await page.goto(`${links.app((await belay.owner.get('/apps/report')).id)}/instances`);
  await expectText(rows(page, 'report-by-hand'), 'Succeeded');
  expect(await button(page, 'Restart').count()).toBe(0);
  await expectSound(page, 'cron-job');

  await belay.owner.delete('/apps/report');
  await page.goto('/settings/projects');
  await expectText(panel(page, 'Adoption rules'), 'It leaves alone: cronjob/report');
  await expectSound(page, 'adoption-rules');
  await button(page, 'Exceptions').tap();
  await field(dialog(page), 'cronjob/report').uncheck();
  await button(dialog(page), 'Save').tap();
  await expectText(rows(page, namespace), '1 app');
});

test('a person allows pausing, sees the override on the Overview and in the CLI, and resumes the sync', async () => {
  const { web, ask, overrides } = await givenInstalled(site, (_namespace, name) =>
    gitops.argo(`shown-${name}`),
  );
  const page = await open(`${links.app(web.id)}/settings`, PHONE);
  await page.getByLabel('Pause Argo CD or Flux').check();
  await button(panel(page, 'Runtime'), 'Save').tap();
  await web.shows({ runtime: { gitops: 'pause' } });
  await belay.owner.ended(await ask('deploy', { version: 'hot' }));

  const { key: BELAY_TOKEN } = await belay.owner.post('/personal-keys');
  const cli = async (...args: string[]) => (await belay.cli(args, { BELAY_TOKEN })).output;
  expect(await cli('overrides', web.name)).toMatch(
    /overrides Argo CD[^]*\+ idle.test\/app:hot[^]*Paused syncs/,
  );

  await page.goto('/');
  await expectText(panel(page, 'Not in git yet'), '+ idle.test/app:hot');
  await expectText(panel(page, 'Not in git yet'), `also holds up configmap/${web.name}`);
  await expectSound(page, 'overrides');
  await button(page, 'Resume sync').tap();
  await button(dialog(page), 'Resume sync').tap();
  await eventually(async () => expect(await overrides()).toEqual([]));

  await page.goto(links.timeline(web.id));
  await expectText(page, "Overwrote Belay's change");
  expect(await cli('changes', web.name)).toContain("overwrote Belay's change to");
  expect(await cli('resume-sync', web.name)).toContain('Belay has paused no sync');
});
