import type { Contents, NamespaceChange, Watched } from '../cluster/namespace-cache.js';
import { WakeIndex } from './wake-index.js';

const named = (name: string) => ({ metadata: { name, uid: name } });
const ownedBy = (kind: string, owner: string, name = 'child') => ({
  metadata: { name, uid: name, ownerReferences: [{ kind, name: owner, uid: owner }] },
});
const labelled = (name: string, app: string) => ({
  ...named(name),
  spec: { template: { metadata: { labels: { app } } } },
});

const SERVICE = { ...named('front'), spec: { selector: { app: 'shop' } } };
const CACHED: Partial<Record<Watched, object[]>> = {
  deployments: [labelled('web', 'shop'), labelled('other', 'other')],
  statefulsets: [labelled('web', 'db')],
  replicasets: [ownedBy('Deployment', 'web', 'web-1')],
  services: [SERVICE],
};
const FOLLOWED = ['deployment/web', 'deployment/other', 'statefulset/web'];

function given() {
  const subscribers = new Set<(change: NamespaceChange) => void>();
  const index = new WakeIndex({
    contents: ((plural: Watched) => CACHED[plural] ?? []) as Contents,
    subscribe(subscriber) {
      subscribers.add(subscriber);
      return () => subscribers.delete(subscriber);
    },
  });
  const woken: string[] = [];
  const ends = FOLLOWED.map((workload) => index.follow(workload, () => woken.push(workload)));
  const wokenBy = (change: NamespaceChange) => {
    for (const subscriber of subscribers) subscriber(change);
    return woken.splice(0);
  };
  return { wokenBy, ends, subscribers };
}

const toFront = { http: { paths: [{ backend: { service: { name: 'front' } } }] } };

test.each<[Watched, object, string[]]>([
  ['deployments', named('web'), ['deployment/web']],
  ['statefulsets', named('web'), ['statefulset/web']],
  ['replicasets', ownedBy('Deployment', 'other'), ['deployment/other']],
  ['controllerrevisions', ownedBy('StatefulSet', 'web'), ['statefulset/web']],
  ['pods', ownedBy('ReplicaSet', 'web-1'), ['deployment/web']],
  ['pods', ownedBy('StatefulSet', 'web'), ['statefulset/web']],
  ['pods', ownedBy('Job', 'web'), []],
  ['services', SERVICE, ['deployment/web']],
  ['ingresses', { spec: { rules: [toFront] } }, ['deployment/web']],
  ['httproutes', { spec: { rules: [{ backendRefs: [{ name: 'front' }] }] } }, ['deployment/web']],
  ['scaledobjects', { spec: { scaleTargetRef: { name: 'other' } } }, ['deployment/other']],
])('a change among the %s wakes only those that it concerns (%#)', (plural, item, woken) => {
  expect(given().wokenBy({ plural, items: [item] })).toEqual(woken);
});

test('an object that moves wakes both its old workload and its new one', () => {
  const moved = { ...SERVICE, spec: { selector: { app: 'db' } } };
  expect(given().wokenBy({ plural: 'services', items: [SERVICE, moved] })).toEqual([
    'deployment/web',
    'statefulset/web',
  ]);
});

test('a fault of the watches wakes all who still follow, and the last to go ends the listening', () => {
  const { wokenBy, ends, subscribers } = given();
  ends.shift()!();
  expect(wokenBy('all')).toEqual(FOLLOWED.slice(1));
  for (const end of ends) end();
  expect(subscribers.size).toBe(0);
});
