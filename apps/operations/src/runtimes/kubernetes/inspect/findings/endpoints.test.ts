import type { Snapshot } from '#domain';
import type { Contents, Watched } from '../../cluster/namespace-cache.js';
import { snapshotOf } from '../../spec/snapshot.js';
import { NOW, tree, workload } from '../../testing/objects.js';
import { workloadsBehind } from '../../workload/selected.js';
import { lostServices, podlessServices } from './endpoints.js';

type Namespace = Partial<Record<Watched, object[]>> & { replicas?: number };

const serviceOf = (pod: string) => ({
  metadata: { name: 'front' },
  spec: { selector: { 'statefulset.kubernetes.io/pod-name': pod }, ports: [{ port: 80 }] },
});
const ingress = {
  metadata: { name: 'public' },
  spec: { defaultBackend: { service: { name: 'front', port: { number: 80 } } } },
};
const autoscaler = {
  metadata: { name: 'web' },
  spec: { scaleTargetRef: { kind: 'StatefulSet', name: 'web' }, maxReplicas: 3 },
};

function read({ replicas = 3, ...given }: Namespace, good?: Snapshot) {
  const web = workload('StatefulSet', { spec: { replicas } });
  const all = {
    statefulsets: [web],
    services: [serviceOf('web-2')],
    ingresses: [ingress],
    ...given,
  };
  const contents = ((plural: Watched) => all[plural] ?? []) as Contents;
  const sources = { workload: web, container: 'app', contents, secrets: new Map(), unseen: [] };
  const current = snapshotOf({ ...sources, digest: String, previous: good, good });
  return { tree: tree(web, []), moment: { now: NOW, settleSeconds: 3 }, contents, current, good };
}

test.each([
  ['web-2', true],
  ['web-2-0', false],
  ['api-2', false],
])('a Service of the pod %s is in the spec of the StatefulSet web: %s', (pod, isOwn) => {
  const { current, contents } = read({ services: [serviceOf(pod)] });
  expect('service/front' in current.objects).toBe(isOwn);
  expect(workloadsBehind(serviceOf(pod), contents)).toHaveLength(Number(isOwn));
});

test.each<[string, Namespace, Namespace, RegExp[]]>([
  ['has lost its pod', {}, { replicas: 2 }, [/pod-name=web-2, .* replicas are 2/]],
  ['was pinned to a pod that is not there', {}, { services: [serviceOf('web-7')] }, [/web-7/]],
  ['was deleted', {}, { services: [] }, [/has been deleted/]],
  ['still has its pod', { replicas: 4 }, { replicas: 3 }, []],
  ['was deleted with its pod', {}, { replicas: 2, services: [] }, []],
  ['is left over, and unused', {}, { replicas: 2, ingresses: [] }, []],
  ['had no pod when the app was good', { replicas: 2 }, { replicas: 1 }, []],
  ['waits for an autoscaler', {}, { replicas: 2, horizontalpodautoscalers: [autoscaler] }, []],
])('a Service of one pod that %s', (_case, before, now, statements) => {
  const facts = read(now, read(before).current);
  expect(
    [...lostServices(facts), ...podlessServices(facts)].map(({ statement }) => statement),
  ).toEqual(statements.map((each) => expect.stringMatching(each)));
});
