import type { V1Pod } from '@kubernetes/client-node';
import { differencesBetween, type Snapshot } from '#domain';
import type { Contents, Watched } from '../../cluster/namespace-cache.js';
import { snapshotOf } from '../../spec/snapshot.js';
import { crashed, NOW, pod, tree, workload } from '../../testing/objects.js';
import { findingsIn } from './index.js';

type Namespace = Partial<Record<Watched, object[]>> & { port?: number; containers?: object[] };

const labels = { app: 'web' };
const service = (spec = {}, name = 'web') => ({
  metadata: { name },
  spec: { selector: labels, ports: [{ port: 80, targetPort: 8080 }], ...spec },
});
const ingress = (backends: Record<string, string>, number = 80) => ({
  metadata: { name: 'public' },
  spec: {
    rules: Object.entries(backends).map(([host, name]) => ({
      host,
      http: { paths: [{ path: '/', backend: { service: { name, port: { number } } } }] },
    })),
  },
});
const policy = (ingressRules?: object[]) => ({
  metadata: { name: 'lockdown' },
  spec: { podSelector: {}, policyTypes: ['Ingress'], ingress: ingressRules },
});
const targeting = (targetPort: number | string) => ({
  services: [service({ ports: [{ port: 80, targetPort }] })],
});
const labelled = (each: V1Pod): V1Pod => ({ ...each, metadata: { ...each.metadata, labels } });
const PODS = [pod(), pod({}, { name: 'web-1' })].map(labelled);

const neighbour = (containerPort: number): V1Pod => ({
  ...labelled(pod({}, { name: 'other' })),
  spec: { containers: [{ name: 'other', ports: [{ containerPort }] }] },
});
const renamed = {
  services: [service({}, 'front')],
  ingresses: [ingress({ 'shop.test': 'front' })],
};

function read({ port = 8080, ...given }: Namespace, good?: Snapshot, unseen: Watched[] = []) {
  const { containers = [{ name: 'app', ports: [{ name: 'http', containerPort: port }] }] } = given;
  const web = workload('Deployment', {
    spec: { template: { metadata: { labels }, spec: { containers } } },
  });
  const all = {
    deployments: [web],
    pods: PODS,
    services: [service()],
    ingresses: [ingress({ 'shop.test': 'web' })],
    ...given,
  };
  const contents = ((plural: Watched) =>
    unseen.includes(plural) ? [] : (all[plural] ?? [])) as Contents;
  const sources = {
    workload: web,
    container: 'app',
    contents,
    secrets: new Map(),
    unseen,
    digest: String,
  };
  return { web, contents, current: snapshotOf({ ...sources, previous: good, good }) };
}

/** The findings in a namespace that differs so from one in which the app was good. */
function found(
  now: Namespace,
  { before = {}, unseen = [] as Watched[], newPods = PODS, oldPods = [] as V1Pod[] } = {},
) {
  const good = read(before).current;
  const { web, contents, current } = read(now, good, unseen);
  const moment = { now: NOW, settleSeconds: 3 };
  return findingsIn({ tree: tree(web, newPods, oldPods), moment, contents, current, good }).map(
    ({ cause, statement }) => `${cause}: ${statement}`,
  );
}

test.each<[string, Namespace, RegExp]>([
  [
    'a selector with a typing error',
    { services: [service({ selector: { app: 'wbe' } })] },
    /^no-endpoints: .* selects app=wbe, and the app's pods have app=web/,
  ],
  ['a deleted Service', { services: [] }, /^no-endpoints: The Service web has been deleted/],
  ['a target port that no container has', targeting(9090), /^wrong-port: .* 9090, .* 8080/],
  ['a port name that no container has', targeting('https'), /^wrong-port: .* https/],
  ['containers that have moved to another port', { port: 3000 }, /^wrong-port: .* 8080, .* 3000/],
  [
    'a route to a Service that is gone',
    { ingresses: [ingress({ 'shop.test': 'wbe' })] },
    /^broken-route: .* wbe, which does not exist/,
  ],
  [
    'a route to a wrong port',
    { ingresses: [ingress({ 'shop.test': 'web' }, 81)] },
    /^broken-route: .* port 81/,
  ],
  [
    'a mistyped host',
    { ingresses: [ingress({ 'shpo.test': 'web' })] },
    /^broken-route: No route leads from shop.test\/ .* Only shpo.test\/ does/,
  ],
  [
    "another workload's pod that has the Service's labels, and serves another port",
    { pods: [...PODS, neighbour(6379)] },
    /^no-endpoints: .* not the app's \(1\)/,
  ],
  [
    'a deleted Service that another workload names, though the route has moved',
    {
      ...renamed,
      statefulsets: [
        workload('StatefulSet', {
          spec: { template: { spec: { containers: [{ args: ['http://web'] }] } } },
        }),
      ],
    },
    /^no-endpoints: The Service web has been deleted/,
  ],
  ['a deleted route', { ingresses: [] }, /^broken-route: ingress\/public has been deleted/],
  [
    'a policy that denies all',
    { networkpolicies: [policy()] },
    /^network-policy: .* lockdown .* 8080/,
  ],
  [
    'a policy that opens another port',
    { networkpolicies: [policy([{ ports: [{ port: 80 }] }])] },
    /^network-policy/,
  ],
])('ready pods are cut off by %s', (_case, now, finding) => {
  expect(found(now)[0]).toMatch(finding);
});

test.each<[string, Namespace]>([
  ['nothing', {}],
  ["the Service's name, with its route", renamed],
  ['the pods behind the Service, by a canary', { pods: [...PODS, neighbour(8080)] }],
  ['the target port, to its name', targeting('http')],
  ['the port of both the containers and the Service', { port: 3000, ...targeting(3000) }],
  [
    'a policy that opens the port by its name',
    { networkpolicies: [policy([{ ports: [{ port: 'http' }] }])] },
  ],
  [
    "a route's name",
    { ingresses: [{ ...ingress({ 'shop.test': 'web' }), metadata: { name: 'new' } }] },
  ],
  [
    "another app's part of a route",
    { ingresses: [ingress({ 'shop.test': 'web', 'other.test': 'gone' })] },
  ],
])('there is no finding after a change of %s', (_case, now) => {
  expect(found(now)).toEqual([]);
});

test('two target ports that are swapped are wrong', () => {
  const containers = [8080, 9102].map((port) => ({
    name: `on-${port}`,
    readinessProbe: { tcpSocket: { port } },
  }));
  const leadingTo = (...targets: number[]) => ({
    containers,
    services: [
      service({ ports: targets.map((targetPort, index) => ({ port: 80 + index, targetPort })) }),
    ],
  });
  expect(found(leadingTo(9102, 8080), { before: leadingTo(8080, 9102) })).toEqual([
    expect.stringMatching(/^wrong-port: .* port 80 to the target port 9102/),
  ]);
});

test("a port's name that has gone to a sidecar is wrong", () => {
  const named = (...names: string[]) => ({
    ...targeting('http'),
    containers: names.map((name, index) => ({
      name: `c${index}`,
      ports: [{ name, containerPort: 8080 + index }],
    })),
  });
  expect(found(named('main', 'http'), { before: named('http', 'metrics') })).toEqual([
    expect.stringContaining('http, which is now 8081'),
  ]);
});

test('a policy under which the app was good is no finding, since many clusters enforce none', () => {
  const denied = { networkpolicies: [policy()] };
  expect(found(denied, { before: denied })).toEqual([]);
});

test('a right that is taken away reads as no deletion', () => {
  const [good, unseen] = [read({}).current, ['services', 'ingresses'] as Watched[]];
  expect(found({}, { unseen })).toEqual([]);
  expect(differencesBetween(good, read({}, good, unseen).current)).toEqual([]);
});

test("a route that now leads to another app's Service does not name it", () => {
  const services = [service(), service({ selector: { app: 'payroll' } }, 'payroll')];
  const now = {
    services,
    ingresses: [ingress({ 'shop.test': 'payroll', 'payroll.test': 'payroll' })],
  };
  expect(found(now)).toEqual([expect.stringContaining("a Service that is not the app's")]);
  const good = read({}).current;
  const shown = differencesBetween(good, read(now, good).current);
  expect(shown).toHaveLength(1);
  expect(JSON.stringify(shown)).not.toContain('payroll');
});

test('old pods that serve do not hide new ones that fail', () => {
  expect(found({}, { oldPods: PODS, newPods: [pod(crashed(3), { name: 'web-new' })] })).toEqual([
    expect.stringMatching(/^crash-loop: Container app of web-new .* old pods still serve \(2\)/),
  ]);
});
