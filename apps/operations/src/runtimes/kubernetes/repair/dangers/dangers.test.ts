import type { PastChange } from '#domain';
import {
  type Edit,
  all,
  backend,
  fromSecret,
  hookRan,
  locking,
  migrating,
  migration,
  neighbour,
  newImage,
  nothing,
  pastMigrations,
  setEnv,
  setKey,
  withClaim,
  withPods,
} from '../../testing/edits.js';
import { Namespace, route } from '../../testing/namespace.js';
import { ago, crashed, NOW, pod, waiting } from '../../testing/objects.js';

const HOUR = 3_600_000;

async function dangersOfRestoring(given: Edit, change: Edit, more?: Partial<PastChange>) {
  const namespace = new Namespace();
  given(namespace);
  return (await namespace.change(change, more).restore()).dangers as string[];
}

test.each<[string, Edit, Edit, Partial<PastChange>?]>([
  [
    'touches securityContext/runAsNonRoot',
    nothing,
    ({ pod: spec }) => (spec.securityContext = { runAsNonRoot: true }),
  ],
  [
    'touches containers/app/securityContext/privileged',
    ({ container }) => (container.securityContext = { privileged: true }),
    ({ container }) => delete container.securityContext,
  ],
  [
    'touches containers/debug/securityContext',
    ({ pod: spec }) =>
      spec.containers.push({ name: 'debug', securityContext: { privileged: true } }),
    ({ pod: spec }) => spec.containers.pop(),
  ],
  ['touches serviceAccountName', nothing, ({ pod: spec }) => (spec.serviceAccountName = 'narrow')],
  [
    'touches hostNetwork',
    ({ pod: spec }) => (spec.hostNetwork = true),
    ({ pod: spec }) => delete spec.hostNetwork,
  ],
  [
    'touches volumes/host/hostPath',
    ({ pod: spec }) => (spec.volumes = [{ name: 'host', hostPath: { path: '/' } }]),
    ({ pod: spec }) => delete spec.volumes,
  ],
  ['data/readOnly', withClaim, ({ container }) => (container.volumeMounts[0].readOnly = true)],
  [
    "the host's folders",
    all(withClaim, ({ pod: spec }) => (spec.volumes = [{ name: 'data', hostPath: { path: '/' } }])),
    ({ container }) => delete container.volumeMounts,
  ],
  [
    'touches networkpolicy/new',
    nothing,
    ({ objects }) =>
      (objects['networkpolicy/new'] = {
        metadata: { creationTimestamp: ago(60) },
        spec: { podSelector: {} },
      }),
  ],
  [
    'out of networkpolicy/jail',
    ({ objects }) =>
      (objects['networkpolicy/jail'] = {
        spec: { podSelector: { matchLabels: { jailed: 'yes' } } },
      }),
    ({ workload }) => (workload.spec.template.metadata.labels.jailed = 'yes'),
  ],
  [
    'removes the container guard',
    nothing,
    ({ pod: spec }) => spec.containers.push({ name: 'guard' }),
  ],
  [
    'the type of service/web',
    ({ objects }) => (objects['service/web'].spec.type = 'LoadBalancer'),
    ({ objects }) => (objects['service/web'].spec.type = 'ClusterIP'),
  ],
  [
    'the type of service/web',
    ({ objects }) => (objects['service/web'].spec.type = 'NodePort'),
    ({ objects }) => delete objects['service/web'],
  ],
  [
    'who can reach it',
    ({ objects }) => (objects['service/web'].spec.type = 'LoadBalancer'),
    ({ objects }) => (objects['service/web'].metadata = { annotations: { internal: 'true' } }),
  ],
  ['brings back ingress/web', nothing, ({ objects }) => delete objects['ingress/web']],
  [
    'a host or a path',
    ({ objects }) => objects['ingress/web'].spec.rules.push(route('admin.test', 'web')),
    ({ objects }) => objects['ingress/web'].spec.rules.pop(),
  ],
  [
    'a host or a path',
    ({ objects }) => (objects['service/login'] = {}),
    (namespace) => (backend(namespace).name = 'login'),
  ],
  [
    'annotations or TLS',
    nothing,
    ({ objects }) =>
      (objects['ingress/web'].metadata = { annotations: { 'auth-url': 'https://login' } }),
  ],
  [
    'annotations or TLS',
    nothing,
    ({ objects }) => (objects['ingress/web'].spec.tls = [{ secretName: 'tls' }]),
  ],
  [
    'a host or a path of httproute/web',
    ({ objects }) =>
      (objects['httproute/web'] = {
        spec: { rules: [{ backendRefs: [{ name: 'web', port: 80 }] }] },
      }),
    ({ objects }) =>
      Object.assign(objects['httproute/web'].spec.rules[0], {
        filters: [{ type: 'ExtensionRef' }],
        backendRefs: [{ name: 'web', port: 81 }],
      }),
  ],

  [
    'that has a filter',
    ({ objects }) =>
      (objects['httproute/web'] = {
        spec: { rules: [{ backendRefs: [{ name: 'web', port: 80 }] }] },
      }),
    ({ objects }) =>
      objects['httproute/web'].spec.rules.push({
        matches: [{ path: { value: '/admin' } }],
        filters: [{ type: 'ExtensionRef' }],
        backendRefs: [{ name: 'web', port: 80 }],
      }),
  ],
  [
    'who can reach it',
    ({ objects }) =>
      Object.assign(objects['service/web'].spec, {
        type: 'NodePort',
        ports: [{ port: 80 }, { port: 9229 }],
      }),
    ({ objects }) => objects['service/web'].spec.ports.pop(),
  ],

  [
    'points at secret/db',
    all(
      fromSecret('db', 'admin'),
      ({ pod: spec, container }) =>
        (spec.initContainers = [{ name: 'migrate', env: container.env }]),
    ),
    fromSecret('db', 'readonly'),
  ],
  ['touches MODE', locking('MODE'), setEnv('MODE', 'wild')],
  ['touches POOL', locking('POOL'), setKey('POOL', '0')],
  ['touches POOL', locking('POOL'), ({ container }) => delete container.envFrom],
  ['touches LD_PRELOAD', setEnv('LD_PRELOAD', 'old.so'), setEnv('MODE', 'calm')],
  ['looks secret, in API_TOKEN', setEnv('API_TOKEN', 'leaked'), setEnv('API_TOKEN', 'rotated')],
  [
    'looks secret, in DB',
    setEnv('DB', 'postgres://app:leaked@db'),
    setEnv('DB', 'postgres://app:rotated@db'),
  ],
  ['looks secret, in GH', setEnv('GH', 'ghp_leaked'), setEnv('GH', 'ghp_rotated')],
  [
    'looks secret, in app.conf',
    setKey('app.conf', 'a = 1\npassword = leaked'),
    setKey('app.conf', 'a = 0\npassword = rotated'),
  ],
  [
    'looks secret, in arguments',
    ({ container }) => (container.args = ['--password', 'leaked']),
    ({ container }) => delete container.args,
  ],
  [
    'looks secret, in Authorization',
    ({ container }) =>
      (container.readinessProbe = {
        httpGet: { httpHeaders: [{ name: 'Authorization', value: 'leaked' }] },
      }),
    ({ container }) => delete container.readinessProbe,
  ],
  ['points at secret/old', fromSecret('old'), fromSecret('new')],
  ['points at secret/db', fromSecret('db', 'old'), fromSecret('db', 'new')],

  ['started on a persistent volume', all(withClaim, withPods(pod(crashed(3)))), newImage],
  ['started on a persistent volume', all(withClaim, withPods()), newImage],
  [
    'the init container migrate',
    all(migration('m:1'), migrating({ state: { terminated: { exitCode: 0 } } })),
    migration('m:2'),
  ],
  ['a hook Job that has run', hookRan(90), newImage],
  ['lacks the right to list Jobs', (namespace) => (namespace.hookRuns = undefined), newImage],

  ['touches configmap/web, which a workload outside', neighbour, setKey('POOL', '0')],
  [
    'touches service/web, which',
    neighbour,
    ({ objects }) => (objects['service/web'].spec.selector.app = 'api'),
  ],
  [
    'touches ingress/web, which',
    all(neighbour, ({ objects }) =>
      objects['ingress/web'].spec.rules.push(route('api.test', 'api')),
    ),
    (namespace) => (backend(namespace).port.number = 81),
  ],

  ['over seven days ago', nothing, newImage, { at: NOW - 8 * 24 * HOUR }],
  [
    'with no finding',
    (namespace) => (namespace.isTroubled = false),
    newImage,
    { at: NOW - 2 * HOUR, good: true },
  ],
])('a restore needs approval: %s', async (words, given, change, more = {}) => {
  expect(await dangersOfRestoring(given, change, more)).toEqual([expect.stringContaining(words)]);
});

test.each<[string, Edit, Edit, Partial<PastChange>?]>([
  [
    'a probe',
    nothing,
    ({ container }) => (container.readinessProbe = { httpGet: { path: '/wrong' } }),
  ],
  [
    'a read-only mount that was removed',
    ({ container }) =>
      (container.volumeMounts = [{ name: 'conf', mountPath: '/etc', readOnly: true }]),
    ({ container }) => delete container.volumeMounts,
  ],
  ["a route's backend", nothing, (namespace) => (backend(namespace).name = 'wbe')],
  [
    'a path that was added',
    nothing,
    ({ objects }) => objects['ingress/web'].spec.rules.push(route('new.test', 'web')),
  ],
  ['a variable beside a locked one', locking('POOL'), setEnv('MODE', 'wild')],
  [
    'a line beside a password',
    setKey('app.conf', 'a = 1\npassword = same'),
    setKey('app.conf', 'a = 0\npassword = same'),
  ],
  [
    'a pruned ConfigMap with a password and a locked name',
    all(locking('POOL'), setKey('API_TOKEN', 'same')),
    ({ objects }) => delete objects['configmap/web'],
  ],
  [
    'an image that could not be pulled, with a claim',
    all(withClaim, withPods(pod(waiting('ImagePullBackOff')))),
    newImage,
  ],
  [
    'an image that started on a claim, if a person allows it',
    all(withClaim, pastMigrations, hookRan(90)),
    newImage,
  ],
  [
    'an init container that never ended',
    all(migration('m:1'), migrating(crashed(3))),
    migration('m:2'),
  ],
  ['a hook that ran long before', hookRan(3600), newImage],
  [
    'a Service, past a hook',
    hookRan(30),
    ({ objects }) => (objects['service/web'].spec.ports[0].port = 81),
  ],
  [
    'what a granted app uses too',
    all(neighbour, ({ granted }) => granted.push('deployment/api')),
    setKey('POOL', '0'),
  ],
  [
    'a change that was good for long, in an app with a finding',
    nothing,
    newImage,
    { at: NOW - 2 * HOUR, good: true },
  ],
  [
    'a change that has just proved good',
    (namespace) => (namespace.isTroubled = false),
    newImage,
    { at: NOW - HOUR / 2, good: true },
  ],
])('a restore needs no approval: %s', async (_case, given, change, more = {}) => {
  expect(await dangersOfRestoring(given, change, more)).toEqual([]);
});

test('an image that cannot be pulled is no proof that the one before it never started', async () => {
  const namespace = new Namespace();
  all(withClaim, withPods(pod(waiting('ImagePullBackOff'))))(namespace);
  namespace.change(newImage).change(({ container }) => (container.image = 'shop:missing'));
  expect((await namespace.restore()).dangers).toEqual([
    expect.stringContaining('persistent volume'),
  ]);
});

test("a StatefulSet's replicas may only go back up to the last good count", async () => {
  const namespace = new Namespace('statefulset');
  namespace.workload.spec.replicas = 4;
  namespace.change(({ workload }) => (workload.spec.replicas = 2));
  const dangers = async (replicas: number) =>
    (await namespace.repair({ action: 'scale', replicas })).dangers.length;
  expect([await dangers(1), await dangers(3), await dangers(4), await dangers(5)]).toEqual([
    1, 1, 0, 1,
  ]);
  expect((await namespace.restore()).dangers).toEqual([]);

  namespace.change(({ workload }) => (workload.spec.replicas = 6));
  expect((await namespace.restore()).dangers).toEqual([expect.stringContaining('from 6 to 4')]);
});

test('an app that has only ever had one replica gets a second only with bounds', async () => {
  const namespace = new Namespace();
  namespace.workload.spec.replicas = 1;
  const dangers = async () =>
    (await namespace.repair({ action: 'scale', replicas: 2 })).dangers.length;
  expect(await dangers()).toBe(1);
  namespace.runtime = { bounds: { maxMemory: '1Gi' } };
  expect(await dangers()).toBe(1);
  namespace.runtime = { bounds: { maxReplicas: 2 } };
  expect(await dangers()).toBe(0);

  const once = new Namespace().change(({ workload }) => (workload.spec.replicas = 1));
  expect((await once.repair({ action: 'scale', replicas: 2 })).dangers).toEqual([]);
});
