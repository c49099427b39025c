import type { Json } from '../../../../../../test/support/json.js';
import { Namespace, route, workloadNamed } from '../testing/namespace.js';
import { ago, crashed, pod } from '../testing/objects.js';

const BY_JOB = { byJob: true };
const containerAfter = (repair: Json) =>
  repair.after('deployment/web').spec.template.spec.containers[0];
const autoscaler = (minReplicas: number, maxReplicas: number) => ({
  spec: { scaleTargetRef: { kind: 'Deployment', name: 'web' }, minReplicas, maxReplicas },
});

describe('a restore', () => {
  test('puts back several objects, and replaces no pod for a Service', async () => {
    const namespace = new Namespace().change(
      ({ objects }) => (objects['service/web'].spec.selector.app = 'wbe'),
    );
    expect(await namespace.restore()).toMatchObject({
      touched: ['service/web'],
      replacesPods: false,
      dangers: [],
    });

    const repair = await namespace
      .change(({ container }) => (container.args = ['--bad']))
      .restore();
    expect(repair).toMatchObject({
      touched: ['service/web', 'deployment/web'],
      replacesPods: true,
    });
    expect(repair.after('service/web').spec.selector).toEqual({ app: 'web' });
    expect(containerAfter(repair).args).toBeUndefined();
  });

  test('leaves what was changed through Belay since, and says so', async () => {
    const repair = await new Namespace()
      .change(({ container }) => Object.assign(container, { args: ['--bad'], image: 'shop:2' }))
      .change(
        ({ container }) =>
          Object.assign(container, { image: 'shop:3', env: [{ name: 'NEW', value: '1' }] }),
        BY_JOB,
      )
      .restore();
    expect(containerAfter(repair)).toEqual({
      name: 'app',
      image: 'shop:3',
      env: [{ name: 'NEW', value: '1' }],
      envFrom: expect.anything(),
    });
    expect(repair.leftOut.map(({ path }: Json) => path).sort()).toEqual([
      'containers/app/env/MODE',
      'containers/app/env/NEW',
      'containers/app/image',
    ]);
  });

  test("returns to Belay's value where somebody has overwritten that", async () => {
    const repair = await new Namespace()
      .change(({ container }) => (container.args = ['--bad']))
      .change(({ container }) => (container.image = 'shop:2'), BY_JOB)
      .change(({ container }) => (container.image = 'shop:3'))
      .restore();
    expect(repair.release.artifact).toBe('shop:2');
  });

  test('takes no notice of a job that was reverted, or of an earlier restore', async () => {
    const repair = await new Namespace()
      .change(({ container }) => (container.image = 'shop:2'))
      .change(({ container }) => (container.image = 'shop:3'))
      .change(({ container }) => (container.image = 'shop:2'), { ...BY_JOB, restores: true })
      .change(({ container }) => (container.image = 'shop:4'), { ...BY_JOB, reverted: true })
      .change(({ container }) => (container.image = 'shop:2'), { ...BY_JOB, reverted: true })
      .restore();
    expect([repair.release.artifact, repair.leftOut]).toEqual(['shop:1', []]);
  });

  test('makes a deleted object again under its labels, without what the server allots', async () => {
    const namespace = new Namespace();
    const metadata = {
      labels: { 'app.kubernetes.io/managed-by': 'Helm' },
      annotations: { 'meta.helm.sh/release-name': 'shop' },
    };
    Object.assign(namespace.objects['service/web'], { metadata }).spec.clusterIP = '10.0.0.1';
    const repair = await namespace.change(({ objects }) => delete objects['service/web']).restore();
    expect(repair.after('service/web')).toMatchObject({
      kind: 'Service',
      metadata,
      spec: { ports: [{ port: 80 }] },
    });
    expect([repair.after('service/web').spec.clusterIP, repair.dangers]).toEqual([undefined, []]);
  });

  test("of a shared route and a shared ConfigMap puts back only this app's part", async () => {
    const namespace = new Namespace();
    const { objects, container } = namespace;
    const fromKey = (key: string) => ({
      env: [{ name: key, valueFrom: { configMapKeyRef: { name: 'both', key } } }],
    });
    Object.assign(container, fromKey('OURS'));
    Object.assign(objects, {
      'deployment/api': workloadNamed('api', fromKey('THEIRS')),
      'service/api': { spec: { selector: { app: 'api' } } },
      'configmap/both': { data: { OURS: '1', THEIRS: '1' } },
    });
    const repair = await namespace
      .change(() => {
        objects['configmap/both'].data = { OURS: '2', THEIRS: '2' };
        objects['ingress/web'].spec.rules = [
          route('shop.test', 'api', '/api'),
          route('api.test', 'api'),
        ];
      })
      .restore();
    expect(repair.after('configmap/both').data).toEqual({ OURS: '1', THEIRS: '2' });
    const places = repair
      .after('ingress/web')
      .spec.rules.flatMap(({ host, http }: Json) =>
        http.paths.map(({ path }: Json) => host + path),
      );
    expect(places.sort()).toEqual(['api.test/', 'shop.test/', 'shop.test/api']);
  });

  test.each([
    ['started before it', pod({}, { age: 600 }), undefined],
    ['started after it', pod({}, { age: 30 }), true],
    ['is not ready', pod(crashed(3), { age: 600 }), true],
  ])('of a ConfigMap, with a pod that %s: restarts is %s', async (_case, instance, restarts) => {
    const namespace = new Namespace().change(
      ({ objects }) => (objects['configmap/web'].data.POOL = '0'),
    );
    namespace.pods = [instance];
    expect((await namespace.restore()).restarts).toBe(restarts);
  });

  test('has nothing to do for a mere `kubectl rollout restart`', async () => {
    const annotations = { 'kubectl.kubernetes.io/restartedAt': 'now' };
    const namespace = new Namespace().change(({ workload }) =>
      Object.assign(workload.spec.template.metadata, { annotations }),
    );
    expect(await namespace.restore()).toMatchObject({ reason: 'wrong-state' });
  });

  test("leaves an autoscaler's count, unless it puts the autoscaler back", async () => {
    const namespace = new Namespace();
    namespace.objects['horizontalpodautoscaler/web'] = autoscaler(2, 9);
    namespace.change(({ container }) => (container.args = ['--bad'])).workload.spec.replicas = 1;
    expect((await namespace.restore()).after('deployment/web').spec.replicas).toBe(1);

    const repair = await namespace
      .change(({ objects }) => (objects['horizontalpodautoscaler/web'] = autoscaler(1, 1)))
      .restore();
    expect(repair.after('deployment/web').spec.replicas).toBe(2);
    expect(repair.after('horizontalpodautoscaler/web')).toMatchObject(autoscaler(2, 9));
  });

  test('deletes a new autoscaler, but no new Service and no old policy', async () => {
    const metadata = { creationTimestamp: ago(60) };
    const repair = await new Namespace()
      .change(({ objects }) =>
        Object.assign(objects, {
          'horizontalpodautoscaler/web': { metadata, ...autoscaler(1, 1) },
          'service/more': { metadata, spec: { selector: { app: 'web' } } },
          'networkpolicy/old': { spec: { podSelector: {} } },
        }),
      )
      .restore();
    expect([repair.touched, repair.after('horizontalpodautoscaler/web')]).toEqual([
      ['horizontalpodautoscaler/web'],
      undefined,
    ]);
    expect(repair.leftOut).toMatchObject([
      { object: 'service/more' },
      { object: 'networkpolicy/old' },
    ]);
  });

  test('of an Ingress that has two rules for one host touches only its own path', async () => {
    const namespace = new Namespace();
    const { objects } = namespace;
    objects['service/api'] = {};
    objects['ingress/web'].spec.rules.push(route('shop.test', 'api', '/api'));
    const paths = structuredClone(objects['ingress/web'].spec.rules).flatMap(
      ({ http }: Json) => http.paths,
    );
    namespace.change(
      () => (objects['ingress/web'].spec.rules[0].http.paths[0].backend.service.port.number = 81),
    );
    expect((await namespace.restore()).after('ingress/web').spec.rules).toEqual([
      { host: 'shop.test', http: { paths } },
    ]);
  });

  test('leaves a limit that a request has outgrown, which was set through Belay since', async () => {
    const namespace = new Namespace();
    namespace.container.resources = { limits: { memory: '256Mi' } };
    const repair = await namespace
      .change(({ container }) =>
        Object.assign(container, { args: ['--bad'], resources: { limits: { memory: '1Gi' } } }),
      )
      .change(({ container }) => (container.resources.requests = { memory: '512Mi' }), BY_JOB)
      .restore();
    expect(repair.differences).toMatchObject([{ path: 'containers/app/args' }]);
  });

  test('never starts an app that was stopped through Belay', async () => {
    const namespace = new Namespace()
      .change(({ workload }) => (workload.spec.replicas = 1))
      .change(({ workload }) => (workload.spec.replicas = 0), BY_JOB);
    expect(await namespace.restore()).toMatchObject({ reason: 'stopped' });
  });
});

test.each([
  [6, autoscaler(6, 6)],
  [3, autoscaler(3, 4)],
  [1, autoscaler(1, 1)],
])(
  'a scale from 2 to %d moves the bounds of an autoscaler of 2 to 4',
  async (replicas, expected) => {
    const namespace = new Namespace();
    namespace.objects['horizontalpodautoscaler/web'] = autoscaler(2, 4);
    const repair = await namespace.repair({ action: 'scale', replicas });
    expect(repair.after('horizontalpodautoscaler/web')).toMatchObject(expected);
    expect([repair.after('deployment/web').spec.replicas, repair.replacesPods]).toEqual([
      replicas,
      false,
    ]);
  },
);

test.each([
  [{}, 'at least one'],
  [{ container: 'none', cpuLimit: '1' }, 'the workload has app'],
  [{ memoryRequest: '2Gi' }, 'above its limit, 1Gi'],
  [{ memoryLimit: '1024Mi' }, 'already'],
])('a resize to %j is refused', async (options, words) => {
  const namespace = new Namespace();
  namespace.container.resources = { limits: { memory: '1Gi' } };
  expect((await namespace.repair({ action: 'resize', ...options })).message).toContain(words);
});
