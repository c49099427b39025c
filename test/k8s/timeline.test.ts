import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { addNamespace, kubectl, objects } from './support/cluster.js';
import { type Blueprint, secret } from './support/manifests.js';
import { useSite, type Workload } from './support/site.js';

const site = useSite();
const { belay } = site;

const configMap = (name: string, data: Record<string, string>) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name },
  data,
});
const file = (poolSize: number, password: string) =>
  `[database]\npool_size = ${poolSize}\npassword = ${password}\n`;

const serviceOf = ({ name }: Workload, port = 80) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name },
  spec: { selector: { app: name }, ports: [{ name: 'http', port, targetPort: 8080 }] },
});

/** It mounts one key of the ConfigMap of this name, takes a variable from another, and more from the Secret. */
const using = (name: string): Blueprint => ({
  edit({ spec }, container) {
    const items = [{ key: 'app.conf', path: 'app.conf' }];
    spec.template.spec.volumes = [{ name: 'conf', configMap: { name, items } }];
    container.volumeMounts = [{ name: 'conf', mountPath: '/etc/app' }];
    container.env.push({ name: 'DB_HOST', valueFrom: { configMapKeyRef: { name, key: 'host' } } });
    container.envFrom = [{ secretRef: { name } }];
  },
});

async function addConfigured(
  name: string,
  blueprint: Blueprint = { idle: true },
  namespace = site.namespace,
) {
  const app = site.plan({ ...using(name), ...blueprint }, namespace);
  const items = [
    configMap(name, { 'app.conf': file(10, 'first-8c1f'), host: 'db-one.internal' }),
    secret(name, { TOKEN: 'token-5b2e9a' }),
    serviceOf(app),
    app.manifest,
  ];
  await kubectl('create', '--namespace', namespace, { apiVersion: 'v1', kind: 'List', items });
  await kubectl('rollout', 'status', '--namespace', namespace, app.reference);
  await app.adopt();
  await eventually(async () => expect((await described(app)).spec.good).toBe(true));
  return app;
}

const described = ({ id }: Workload) => belay.owner.get(`/apps/${id}/description`);

function write(manifest: Json, manager: string) {
  const metadata = { ...manifest.metadata, namespace: site.namespace };
  return objects.patch({ ...manifest, metadata }, undefined, undefined, manager);
}

const withImage = ({ manifest: { apiVersion, kind, metadata } }: Workload, image: string) => ({
  apiVersion,
  kind,
  metadata,
  spec: { template: { spec: { containers: [{ name: 'app', image }] } } },
});

/** Of all apps, since asking for one app's changes would itself bring its timeline up to date. */
const expectChanges = ({ id }: Workload, expected: object[]) =>
  eventually(async () => {
    const { items } = await belay.owner.get('/changes?limit=100');
    expect(items.filter(({ appId }: Json) => appId === id)).toMatchObject(expected);
  });

test('one upgrade of four objects is one change, of which an agent sees no value', async () => {
  const app = await addConfigured('upgraded');
  await Promise.all(
    [
      configMap('upgraded', { 'app.conf': file(20, 'second-4d7a'), host: 'db-two.internal' }),
      secret('upgraded', { TOKEN: 'token-0e6c3d' }),
      { ...serviceOf(app), metadata: { name: app.name, annotations: { scrape: 'yes' } } },
      withImage(app, 'idle.test/app:2'),
    ].map((each) => write(each, 'helm')),
  );
  await expectChanges(app, [{ via: 'helm', actor: { type: 'external' }, healthAfter: 'healthy' }]);

  const agent = await belay.connect();
  const [{ differences }] = (await agent.call('list_changes', { app: app.id })).items;
  const hidden = { from: '••••••', to: '••••••', what: 'changed' };
  expect(differences).toEqual(
    expect.arrayContaining([
      {
        object: app.reference,
        path: 'containers/app/image',
        from: 'idle.test/app:1',
        to: 'idle.test/app:2',
      },
      {
        object: 'configmap/upgraded',
        path: 'data/app.conf',
        from: 'pool_size = 10\npassword = ••••••',
        to: 'pool_size = 20\npassword = ••••••',
      },
      { object: 'configmap/upgraded', path: 'data/host', ...hidden },
      { object: 'secret/upgraded', path: 'data/TOKEN', ...hidden },
      expect.objectContaining({ object: `service/${app.name}`, to: 'yes' }),
    ]),
  );
  expect(agent.heard.join()).not.toMatch(
    /first-8c1f|second-4d7a|db-\w+\.internal|token-\w{6}|\[database\]/,
  );
});

test("an autoscaler's steps are folded into one change", async () => {
  const app = await site.addApp({ idle: true });
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: app.name };
  await site.kubectl('create', {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    metadata: { name: app.name },
    spec: { scaleTargetRef, minReplicas: 2, maxReplicas: 9 },
  });
  const made = { differences: [{ object: `horizontalpodautoscaler/${app.name}`, what: 'added' }] };
  await expectChanges(app, [
    { steps: 1, differences: [{ path: 'replicas', from: 1, to: 2 }] },
    made,
  ]);

  // The next step is written as the controller writes it: this cluster has no load to measure.
  const step = ['--subresource=scale', '--field-manager=kube-controller-manager', '--type=merge'];
  await site.kubectl('patch', app.reference, ...step, '--patch={"spec":{"replicas":4}}');
  await expectChanges(app, [
    { steps: 2, differences: [{ path: 'replicas', from: 1, to: 4 }] },
    made,
  ]);
});

test('what changed while Belay was away is found when it returns, each change with its manager', async () => {
  const app = await addConfigured('away');
  await belay.stop();
  await write(withImage(app, 'idle.test/app:2'), 'argocd-controller');
  await write(configMap('away', { 'app.conf': file(0, 'first-8c1f') }), 'kubectl-edit');
  await belay.start();
  await eventually(async () => {
    const { items } = await belay.owner.get(`/apps/${app.id}/changes`);
    expect(
      Object.fromEntries(items.map(({ via, differences }: Json) => [via, differences])),
    ).toMatchObject({
      'argocd-controller': [{ to: 'idle.test/app:2' }],
      'kubectl-edit': [{ from: 'pool_size = 10', to: 'pool_size = 0' }],
    });
  });
});

test('a description has all that decides how the app runs, in under 3 KB', async () => {
  await kubectl('apply', '-f', 'test/k8s/support/metrics-api.yaml');
  const app = await addConfigured('described', { replicas: 2 });
  const agent = await belay.connect();
  const instance = { ready: true, restarts: 0, node: 'standin', revision: '1' };
  const description = await eventually(async () => {
    const answer = await agent.call('describe_app', { app: app.id });
    expect(answer).toMatchObject({
      instances: [instance, instance],
      containers: [
        {
          image: 'standin.test/app:1',
          probes: { readiness: expect.stringContaining('/health') },
          usage: { memory: expect.stringMatching(/^\d+Mi$/) },
        },
      ],
      services: [{ name: app.name, readyEndpoints: 2 }],
      config: expect.arrayContaining([
        {
          object: 'configmap/described',
          keys: ['app.conf', 'host'],
          changedAt: expect.any(String),
        },
        { object: 'secret/described', keys: ['TOKEN'], changedAt: expect.any(String) },
      ]),
    });
    return answer;
  }).finally(() => kubectl('delete', '-f', 'test/k8s/support/metrics-api.yaml'));
  expect(JSON.stringify(description).length).toBeLessThan(3000);

  const { logs, instances } = await agent.call('get_app_logs', { app: app.id, search: 'starting' });
  expect(logs.match(/^\[\S+\]/gm).sort()).toEqual(
    instances.map((name: string) => `[${name}]`).sort(),
  );
});

test("a ConfigMap's value is hidden under its variable's name, until a person marks that plain", async () => {
  const app = await addConfigured('marked', {});
  const [{ status }] = await app.pods();
  await fetch(`http://${status.podIP}:8080/lookup`);
  const agent = await belay.connect();
  const lastLineIs = (line: string) =>
    eventually(async () =>
      expect((await agent.call('get_app_logs', { app: app.id, lines: 1 })).logs).toBe(line),
    );

  await lastLineIs('ENOTFOUND ••••••(DB_HOST)');
  await belay.owner.patch(`/apps/${app.id}/env/DB_HOST`, { plain: true });
  await lastLineIs('ENOTFOUND db-one.internal');
});

test('a restart is offered for a rotated Secret, unless new pods would lack their config', async () => {
  const app = await addConfigured('stale', {});
  const [{ status }] = await app.pods();
  const agent = await belay.connect();
  const expectNext = (tool: string) =>
    eventually(async () => {
      await fetch(`http://${status.podIP}:8080/lookup`);
      const { cause, next } = await agent.call('diagnose_app', { app: app.id });
      expect([cause, next?.tool]).toEqual(['stale-config', tool]);
    });

  await write(secret('stale', { TOKEN: 'token-0e6c3d' }), 'external-secrets');
  await expectChanges(app, [{ via: 'external-secrets' }]);
  await expectNext('restart_app');
  await site.kubectl('delete', 'configmap', 'stale');
  await expectNext('escalate');
});

describe('with the Role of version 0.1', () => {
  async function narrow(namespace: string) {
    await kubectl('apply', '--namespace', namespace, '-f', 'test/k8s/support/role-0.1.yaml');
    const asBelay = ['--namespace', namespace, '--as=system:serviceaccount:belay:belay-operations'];
    await eventually(() =>
      expect(kubectl('auth', 'can-i', 'list', 'configmaps', ...asBelay)).rejects.toMatchObject({
        stdout: 'no\n',
      }),
    );
  }
  const notSeen = expect.arrayContaining([
    'ConfigMaps: Belay lacks the right to list and watch configmaps',
  ]);

  test('an app is adopted, restarted and diagnosed, and the answers say what is not seen', async () => {
    const namespace = await addNamespace();
    await narrow(namespace);
    const app = await addConfigured('narrow', { idle: true }, namespace);
    expect((await belay.act(app, 'restart')).status).toBe('succeeded');

    const agent = await belay.connect();
    for (const tool of ['describe_app', 'list_changes'])
      expect(await agent.call(tool, { app: app.id })).toMatchObject({ notSeen });
    await kubectl('delete', '--namespace', namespace, 'service', app.name);
    await eventually(async () =>
      expect(await agent.call('diagnose_app', { app: app.id })).toMatchObject({
        cause: 'no-endpoints',
        notSeen,
      }),
    );
  });

  test('what Belay could read before does not read as deleted', async () => {
    const namespace = await addNamespace();
    const app = await addConfigured('lost', { idle: true }, namespace);
    await belay.stop();
    await narrow(namespace);
    await belay.start();
    await eventually(async () =>
      expect(await belay.owner.get(`/apps/${app.id}/changes`)).toEqual({
        items: [],
        next: null,
        notSeen,
      }),
    );
    expect((await belay.owner.get(`/apps/${app.id}/diagnosis`)).findings).toEqual([]);
  });
});
