import { KubeConfig } from '@kubernetes/client-node';
import { update } from '../../apps/operations/src/runtimes/kubernetes/apply/update.js';
import { NamespaceApi } from '../../apps/operations/src/runtimes/kubernetes/cluster/namespace-api.js';
import { addNamespace, BELAY_KUBECONFIG, kubectl, setUpCluster } from './support/cluster.js';

beforeAll(setUpCluster);

const TARGET = { plural: 'configmaps', name: 'settings' } as const;

/** @param meanwhile kubectl's arguments, for a write between Belay's first read and its patch */
async function given(...meanwhile: string[]) {
  const namespace = await addNamespace();
  const run = (...args: string[]) => kubectl('--namespace', namespace, ...args);
  await run('create', 'configmap', 'settings', '--from-literal=a=1', '--from-literal=b=2');
  const config = new KubeConfig();
  config.loadFromFile(BELAY_KUBECONFIG);
  const writes = { count: 0 };
  const api = new NamespaceApi(config, namespace, async () => {
    if (++writes.count === 1 && meanwhile.length > 0) await run(...meanwhile);
    return true;
  });
  return { api, writes };
}

test('a patch is made anew if somebody has meanwhile removed what it removes', async () => {
  const { api } = await given('patch', 'configmap/settings', '--patch={"data":{"a":null}}');
  const stored = await update(api, TARGET, (live) => ({ ...live, data: { b: '3' } }));
  expect(stored?.data).toEqual({ b: '3' });
});

test('one that is invalid is not', async () => {
  const { api, writes } = await given();
  const invalid = update(api, TARGET, (live) => ({ ...live, data: { 'no key': '1' } }));
  await expect(invalid).rejects.toThrow('no key');
  expect(writes.count).toBe(1);
});
