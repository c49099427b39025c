import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';
import { routesOf } from '../support/routes.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();

const runtime = { kind: 'process', command: ['true'] };
const paths = async (): Promise<string[]> =>
  (await belay.owner.get('/projects')).items.flatMap(({ name, environments }: Json) => [
    name,
    ...environments.map((each: Json) => `${name}/${each.name}`),
  ]);
const addApp = (environmentId: string, more = {}) =>
  belay.owner.request('POST', '/apps', {
    environmentId,
    createEnvironment: { openPlans: 10 },
    name: 'web',
    runtime,
    ...more,
  });
const refusalOf = async (path: string) => (await belay.owner.request('DELETE', path)).body.detail;

describe('adding an app', () => {
  test('makes its project and its environment, once', async () => {
    const added = await times(3, (index) => addApp('blog/live', { name: `web-${index}` }));
    expect(added.map(({ status }) => status)).toEqual([201, 201, 201]);
    expect((await belay.owner.get('/projects/blog')).environments).toMatchObject([
      { id: added[0]!.body.environmentId, name: 'live', openPlans: 10, protected: false },
    ]);
  });

  test('leaves neither if the app, the workload or the rule is refused', async () => {
    const before = await paths();
    const workload = { kind: 'kubernetes', namespace: 'shop', workload: 'deployment/web' };
    const refused = [
      await addApp('new/live', { name: 'a/b' }),
      await addApp('new/live', { dependsOn: ['nothing'] }),
      await addApp('shop/new', { dependsOn: ['nothing'] }),
      await addApp('new/live', { runtime: workload }),
      await addApp('new/a/b'),
      await addApp('new/'),
      await addApp('new/live', { createEnvironment: undefined }),
      await belay.owner.request('POST', '/environments/new%2Flive/adoption-rules', {
        namespace: 'shop',
        createEnvironment: {},
      }),
    ];
    expect(refused.map(({ status }) => status)).toEqual([400, 400, 400, 422, 400, 400, 404, 422]);
    expect(await paths()).toEqual(before);
  });
});

test("a new name changes apps' paths, and grants and open plans follow", async () => {
  const { body: app } = await addApp('tpyo/prdo');
  const agent = await belay.connect({ grant: { projects: [app.projectId] } });
  const steps = [{ app: app.id, action: 'deploy' }];
  const { plan } = await agent.call('request_plan', { environment: app.environmentId, steps });
  const rename = (name: string) =>
    belay.owner.request('PATCH', `/projects/${app.projectId}`, { name });
  expect((await rename('shop')).body.reason).toBe('name-taken');
  expect((await rename('typo')).body.name).toBe('typo');
  await belay.owner.patch(`/environments/${app.environmentId}`, { name: 'prod' });

  expect((await agent.call('list_apps')).items).toMatchObject([{ path: 'typo/prod/web' }]);
  expect(await belay.owner.get(`/plans/${plan.id}`)).toMatchObject({
    environment: { path: 'typo/prod' },
    steps: [{ app: { path: 'typo/prod/web' } }],
  });
});

describe('deleting', () => {
  test('takes only what is empty, and leaves nothing that names it', async () => {
    const { owner } = belay;
    const { body: app } = await addApp('old/test');
    const { projectId, environmentId: id } = app;
    const kept = belay.environment.id;
    const agent = await belay.connect({
      grant: { projects: [projectId], environments: [id, kept] },
    });
    const steps = [{ app: app.id, action: 'deploy' }];
    const { plan } = await agent.call('request_plan', { environment: id, steps });
    await owner.put(`/environments/${id}/metrics`, { url: belay.url });
    await owner.post('/alert-sources', { name: 'Both', environments: [id, kept] });
    const own = await owner.post('/alert-sources', { name: 'Own', environments: [id] });
    // There is no cluster here, without which no rule is accepted.
    await belay.withDatabase((sql) =>
      sql(
        `INSERT INTO adoption_rules SELECT 'rule_1', organization_id, id, 'none', 'shop', NULL, '{}', '[]', 1, NULL, now()
        FROM environments WHERE id = $1`,
        [id],
      ),
    );

    expect(await refusalOf(`/projects/${projectId}`)).toContain('old still has 1 environment');
    expect(await refusalOf(`/environments/${id}`)).toContain('old/test still has 1 app');
    await owner.ended(await owner.delete(`/apps/${app.id}`));
    await eventually(async () =>
      expect(await refusalOf(`/environments/${id}`)).toContain('adoption rule'),
    );
    await owner.delete('/adoption-rules/rule_1');
    expect(await refusalOf(`/environments/${id}`)).toContain('alert source "Own"');
    await owner.delete(`/alert-sources/${own.id}`);
    await owner.delete(`/environments/${id}`);
    await owner.delete(`/projects/${projectId}`);

    expect(await paths()).not.toContain('old');
    expect((await owner.get(`/connections/${agent.id}`)).grant).toMatchObject({
      projects: [],
      environments: [kept],
    });
    expect((await owner.get('/alert-sources')).items).toMatchObject([{ environments: [kept] }]);
    expect((await owner.get(`/plans/${plan.id}`)).status).toBe('dismissed');
  });

  test('a protected environment needs the guards', async () => {
    const { id } = await belay.addEnvironment('guarded', { protected: true });
    const { key } = await belay.owner.post('/personal-keys', { guards: false });
    const { body } = await belay.anonymous.withKey(key).request('DELETE', `/environments/${id}`);
    expect(body.detail).toContain('"guards"');
  });

  test('an environment as an app is added leaves both or neither', async () => {
    const { id } = await belay.addEnvironment('raced');
    const [added, deleted] = await Promise.all([
      addApp(id),
      belay.owner.request('DELETE', `/environments/${id}`),
    ]);
    expect(`${added.status} ${deleted.status}`).toMatch(/^(201 409|404 204)$/);
  });
});

test('belay.yaml and the command line rename, and the command line deletes', async () => {
  const { key } = await belay.owner.post('/personal-keys');
  const cli = async (...args: string[]) => (await belay.cli(args, { BELAY_TOKEN: key })).stdout;
  const { body: app } = await addApp('wkii/lvie');
  const live = {
    name: 'live',
    renamedFrom: 'lvie',
    metrics: { url: belay.url },
    apps: [{ name: 'web', runtime }],
  };
  const file = join(belay.folder, 'belay.yaml');
  const environments = [live, { name: 'spare' }];
  writeFileSync(
    file,
    JSON.stringify({ projects: [{ name: 'wiki', renamedFrom: 'wkii', environments }] }),
  );

  expect(await cli('apply', '-f', file)).toContain(
    'rename project wkii to wiki\nrename environment wiki/lvie to live\n',
  );
  expect(await cli('apply', '-f', file)).toContain('Nothing to change.');
  await cli('project', 'rename', 'wiki', 'docs');
  await cli('environment', 'remove', 'docs/spare');
  expect((await paths()).filter((path) => /^(wkii|wiki|docs)/.test(path))).toEqual([
    'docs',
    'docs/live',
  ]);
  expect((await belay.owner.get(`/apps/${app.id}`)).path).toBe('docs/live/web');
});

test('no route shows a restricted member the token in an address', async () => {
  const { owner, environment } = belay;
  const url = `${belay.url}/api/v1/none?token=hush-hush`;
  const app = await belay.addApp({ runtime: { healthPath: '/health?token=hush-hush' } });
  const { runtime: stored } = await owner.get(`/apps/${app.id}`);
  await owner.patch(`/apps/${app.id}`, {
    runtime: { ...stored, healthPath: '/health?k=hush-hush' },
  });
  const job = await belay.act(app, 'restart');
  const { body: built } = await addApp(environment.id, {
    runtime: {
      kind: 'process',
      repository: `${belay.url}/web.git?token=hush-hush`,
      command: ['serve', '--database=postgres://web:hush-hush@db/web'],
      build: ['sh', '-c', `echo '${url}'`],
    },
  });
  const check = await owner.post(`/apps/${app.id}/checks`, {
    kind: 'uptime',
    name: 'Fails',
    url,
    intervalSeconds: 1,
    failuresToOpen: 1,
  });
  await owner.put(`/environments/${environment.id}/metrics`, { url });
  await owner.post('/channels', { kind: 'webhook', name: 'hook', url, events: [] });
  const incident = await eventually(async () => (await owner.get('/incidents')).items[0].id);

  const ids: Record<string, string[]> = {
    apps: [app.id, built.id],
    checks: [check.id],
    deployments: [job.id],
    environments: [environment.id],
    incidents: [incident],
  };
  const addresses = (await routesOf(belay))
    .filter(({ method }) => method === 'GET')
    .flatMap(({ path }) =>
      path.includes('{')
        ? (ids[path.split('/')[1]!] ?? []).map((id) => path.replace('{id}', id))
        : path,
    )
    .filter((path) => !path.startsWith('/sso'));
  const restricted = await belay.addMember('restricted');
  const shown = [];
  for (const path of addresses)
    if ((await restricted.request('GET', path)).text.includes('hush-hush')) shown.push(path);
  expect(shown).toEqual([]);
  expect((await restricted.get(`/checks/${check.id}`)).url).toBe(`${belay.url}/api/v1/none`);
  expect((await owner.get(`/checks/${check.id}`)).url).toBe(url);
});

test("a restricted member's export says that it lacks those, and an owner's does not", async () => {
  const exportBy = async (member: Person) => {
    const { key } = await member.post('/personal-keys', { readOnly: true });
    return belay.cli(['export'], { BELAY_TOKEN: key });
  };
  const { stdout, output } = await exportBy(await belay.addMember('restricted'));
  expect(stdout).toMatch(/^# A restricted member/);
  expect(output).toContain('belay: A restricted member');
  expect((await exportBy(belay.owner)).output).not.toContain('A restricted member');
});
