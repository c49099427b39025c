import { loadClusters } from '../../apps/operations/src/runtimes/kubernetes/cluster/kubeconfig.js';
import { NamespaceApi } from '../../apps/operations/src/runtimes/kubernetes/cluster/namespace-api.js';
import { WarningCache } from '../../apps/operations/src/runtimes/kubernetes/cluster/warning-cache.js';
import { eventually, times } from '../support/wait.js';
import {
  addNamespace,
  BELAY_KUBECONFIG,
  belaysRequests,
  kubectl,
  objects,
  setUpCluster,
} from './support/cluster.js';

const closing = new AbortController();
beforeAll(setUpCluster);
afterAll(() => closing.abort());

const apiIn = (namespace: string) =>
  new NamespaceApi(loadClusters(BELAY_KUBECONFIG, false).get('test')!, namespace);

const listingsOf = (resource: string, namespace: string) =>
  belaysRequests().filter(
    ({ verb, objectRef }) =>
      verb === 'list' && objectRef.resource === resource && objectRef.namespace === namespace,
  );

// The client reads the first through its typed models, and the second as it comes.
test.each([
  ['configmaps', { apiVersion: 'v1', kind: 'ConfigMap' }],
  [
    'controllerrevisions',
    { apiVersion: 'apps/v1', kind: 'ControllerRevision', revision: 1, data: {} },
  ],
] as const)('more %s than fit a page are all listed', async (plural, manifest) => {
  const namespace = await addNamespace();
  const labels = { counted: 'yes' };
  await times(3, async (part) => {
    for (let index = 0; index < 167; index++)
      await objects.create({
        ...manifest,
        metadata: { namespace, labels, name: `item-${part}-${index}` },
      });
  });
  const { items, metadata } = await apiIn(namespace).list(plural, { labelSelector: 'counted' });

  expect(new Set(items.map((item) => item.metadata?.name)).size).toBe(501);
  expect(metadata?.resourceVersion).toMatch(/^\d+$/);
  expect(listingsOf(plural, namespace)).toHaveLength(2);
});

describe('warnings', () => {
  async function given(role?: string) {
    const namespace = await addNamespace();
    if (role) await kubectl('apply', '--namespace', namespace, '-f', role);
    const cache = new WarningCache(apiIn(namespace), closing.signal);
    const reasons = async () => (await cache.all()).map(({ reason }) => reason);
    expect(await reasons()).toEqual([]);

    for (const [type, reason] of [
      ['Normal', 'Pulled'],
      ['Warning', 'BackOff'],
    ] as const) {
      const metadata = { namespace, name: reason.toLowerCase() };
      await objects.create({
        apiVersion: 'v1',
        kind: 'Event',
        metadata,
        involvedObject: { namespace },
        type,
        reason,
      });
    }
    await eventually(async () => expect(await reasons()).toEqual(['BackOff']));
    return listingsOf('events', namespace).length;
  }

  test('are listed once, and then watched', async () => {
    expect(await given()).toBe(1);
  });

  test('are listed again under the Role of 0.1, which may not watch them', async () => {
    expect(await given('test/k8s/support/role-0.1.yaml')).toBeGreaterThan(1);
  });
});
