import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { addNamespace, kubectl, objects } from './support/cluster.js';
import { cronJobOf, manifestOf } from './support/manifests.js';
import { useSite } from './support/site.js';

const { belay } = useSite();
let named = 0;

async function givenNamespace() {
  const namespace = await addNamespace();
  const environment = await belay.addEnvironment(`ruled-${++named}`);
  const path = `/environments/${environment.id}/adoption-rules`;
  const apps = async (): Promise<Json[]> =>
    (await belay.owner.get(`/apps?environmentId=${environment.id}`)).items;
  return {
    namespace,
    path,
    apps,
    add: (name: string, labels = {}, kind?: 'StatefulSet' | 'DaemonSet') =>
      objects.create(
        manifestOf(namespace, name, {
          kind,
          idle: true,
          edit: ({ metadata }) => Object.assign(metadata.labels, labels),
        }),
      ),
    addRule: (rule = {}) => belay.owner.post(path, { namespace, ...rule }),
    hasApps: (...names: string[]) =>
      eventually(async () =>
        expect((await apps()).map(({ name }): string => name).sort()).toEqual(names),
      ),
  };
}

test('it adopts each kind that matches, now and later, with its settings', async () => {
  const { namespace, add, addRule, apps, hasApps } = await givenNamespace();
  const shown = { tier: 'shown' };
  await Promise.all([
    add('web', shown),
    add('web', shown, 'StatefulSet'),
    add('agent', shown, 'DaemonSet'),
    add('other'),
  ]);
  const report = cronJobOf(namespace, 'report');
  await objects.create({ ...report, metadata: { ...report.metadata, labels: shown } });

  const rule = await addRule({
    selector: 'tier=shown',
    runtime: { settleSeconds: 1, bounds: { maxReplicas: 5 } },
  });
  expect(rule).toMatchObject({
    cluster: 'test',
    status: { adopted: 4, waiting: 0, leftOut: [], problems: [] },
  });
  expect((await apps()).map(({ name }): string => name).sort()).toEqual([
    'agent',
    'report',
    'statefulset-web',
    'web',
  ]);

  await add('later', shown);
  await kubectl('-n', namespace, 'label', 'deployment/other', 'tier=shown');
  await hasApps('agent', 'later', 'other', 'report', 'statefulset-web', 'web');
  for (const { runtime } of await apps())
    expect(runtime).toMatchObject({
      settleSeconds: 1,
      unprobedSettleSeconds: 1,
      bounds: { maxReplicas: 5 },
    });
});

test('a workload that goes keeps its app and its history, and is that app again when it comes back', async () => {
  const { namespace, add, addRule, apps } = await givenNamespace();
  await add('web');
  await addRule({ runtime: { settleSeconds: 0 } });
  const [web] = await apps();
  const restart = await belay.act(web, 'restart');

  await kubectl('-n', namespace, 'delete', 'deployment/web');
  await eventually(async () => expect(await apps()).toMatchObject([{ id: web.id, gone: true }]));
  expect((await belay.owner.get(`/apps/${web.id}/deployments`)).items).toContainEqual(
    expect.objectContaining({ id: restart.id }),
  );
  const agent = await belay.connect();
  expect((await agent.call('get_app', { app: web.id })).message).toContain('is gone');

  await add('web');
  await eventually(async () =>
    expect((await apps()).map(({ id, gone }) => [id, gone])).toEqual([[web.id, undefined]]),
  );
});

test('an app that a person deletes stays deleted, until the exception is taken away', async () => {
  const { add, addRule, apps, hasApps } = await givenNamespace();
  await add('web');
  const { id } = await addRule();
  await belay.owner.request('DELETE', `/apps/${(await apps())[0].id}`);
  await hasApps();
  await add('api');
  await hasApps('api');
  expect(await belay.owner.get(`/adoption-rules/${id}`)).toMatchObject({
    except: ['deployment/web'],
  });

  await belay.owner.patch(`/adoption-rules/${id}`, { except: [] });
  await hasApps('api', 'web');
  expect((await belay.owner.request('DELETE', `/adoption-rules/${id}`)).status).toBe(204);
  await hasApps('api', 'web');
});

test('what Argo Rollouts or Flagger release is left out, and refused by name', async () => {
  const { namespace, add, addRule, hasApps } = await givenNamespace();
  await Promise.all(['plain', 'canaried', 'rolled'].map((name) => add(name)));
  const metadata = { namespace, name: 'release' };
  const items = [
    {
      apiVersion: 'flagger.app/v1beta1',
      kind: 'Canary',
      metadata,
      spec: { targetRef: { kind: 'Deployment', name: 'canaried' } },
    },
    {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Rollout',
      metadata,
      spec: { workloadRef: { kind: 'Deployment', name: 'rolled' } },
    },
  ];
  await kubectl('apply', { apiVersion: 'v1', kind: 'List', items });

  expect((await addRule()).status.leftOut).toEqual([
    { workload: 'rollout/release', why: expect.stringContaining('Argo Rollouts') },
    { workload: 'deployment/canaried', why: expect.stringContaining('Flagger (Canary release)') },
    {
      workload: 'deployment/rolled',
      why: expect.stringContaining('Argo Rollouts (Rollout release)'),
    },
  ]);
  await hasApps('plain');
  for (const [workload, tool] of [
    ['rollout/release', 'Argo Rollouts'],
    ['canary/release', 'Flagger'],
  ]) {
    const runtime = { kind: 'kubernetes', namespace, workload };
    await expect(
      belay.owner.post('/apps', { environmentId: belay.environment.id, name: 'x', runtime }),
    ).rejects.toThrow(tool);
  }
});

test('with the Role of version 0.1 it adopts what that shows, and names the rest', async () => {
  const { namespace, add, addRule } = await givenNamespace();
  await kubectl('apply', '--namespace', namespace, '-f', 'test/k8s/support/role-0.1.yaml');
  await Promise.all([add('web'), add('agent', {}, 'DaemonSet')]);
  expect((await addRule()).status).toMatchObject({
    adopted: 1,
    problems: [
      expect.stringContaining('cronjobs.batch'),
      expect.stringContaining('daemonsets.apps'),
    ],
  });
});

test('a rule that cannot work, or would loosen a guard for a key, is refused and not kept', async () => {
  const { namespace, path, addRule } = await givenNamespace();
  const refusalOf = async (rule: object, by = belay.owner) =>
    (await by.request('POST', path, { namespace, ...rule })).body;
  expect(await refusalOf({ selector: 'a b c' })).toMatchObject({ reason: 'invalid-arguments' });
  expect(await refusalOf({ cluster: 'none' })).toMatchObject({ reason: 'runtime-unavailable' });
  expect((await refusalOf({ namespace: 'default' })).detail).toContain('may not: get deployments');

  const key = belay.owner.withKey(
    (await belay.owner.post('/personal-keys', { guards: false })).key,
  );
  expect((await refusalOf({ runtime: { allowManaged: true } }, key)).detail).toContain('"guards"');
  expect((await belay.owner.get(path)).items).toEqual([]);

  const { id } = await addRule();
  expect(await refusalOf({ cluster: 'alias' })).toMatchObject({ reason: 'name-taken' });
  await expect(
    key.patch(`/adoption-rules/${id}`, { runtime: { gitops: 'pause' } }),
  ).rejects.toThrow('guards');
});

test('a selector goes before a rule without one, and two selectors decide nothing', async () => {
  const { namespace, add, addRule, hasApps } = await givenNamespace();
  const other = await belay.addEnvironment('selected');
  await addRule();
  const select = (selector: string) =>
    belay.owner.post(`/environments/${other.id}/adoption-rules`, { namespace, selector });
  const [{ id }] = [await select('tier=db'), await select('team=data')];

  await Promise.all([
    add('db', { tier: 'db' }),
    add('both', { tier: 'db', team: 'data' }),
    add('web'),
  ]);
  await eventually(async () =>
    expect((await belay.owner.get(`/adoption-rules/${id}`)).status).toMatchObject({
      adopted: 1,
      leftOut: [
        { workload: 'deployment/both', why: expect.stringContaining('team=data matches it too') },
      ],
    }),
  );
  await hasApps('web');
});

test('an adoption or a rule makes its project and environment, and one that is refused makes neither', async () => {
  const { namespace, add } = await givenNamespace();
  await add('web');
  const runtime = { kind: 'kubernetes', namespace, workload: 'deployment/web' };
  const adoptInto = (environmentId: string) =>
    belay.owner.request('POST', '/apps', {
      environmentId,
      createEnvironment: {},
      name: 'web',
      runtime,
    });
  const ruleFor = (path: string) =>
    belay.owner.request('POST', `/environments/${encodeURIComponent(path)}/adoption-rules`, {
      namespace,
      createEnvironment: {},
    });

  expect((await adoptInto('made/by-app')).body.path).toBe('made/by-app/web');
  expect((await ruleFor('made/by-rule')).status).toBe(201);
  expect((await adoptInto('refused/live')).body.reason).toBe('name-taken');
  expect((await ruleFor('refused/live')).body.reason).toBe('name-taken');
  expect((await belay.owner.get('/projects/made')).environments).toHaveLength(2);
  expect((await belay.owner.request('GET', '/projects/refused')).status).toBe(404);
});
