import type { Json } from '../../../../../../test/support/json.js';
import type { Wish } from '../../repairer.js';
import { Namespace } from '../testing/namespace.js';
import { NOW } from '../testing/objects.js';

/** Makes each repair in turn, and resolves to their edits, newest first. */
async function made(namespace: Namespace, ...wishes: (Wish | 'restore')[]) {
  const edits = [];
  for (const wish of wishes) {
    const repair = await (wish === 'restore' ? namespace.restore() : namespace.repair(wish));
    for (const object of repair.touched) {
      const after = repair.after(object);
      if (after) namespace.objects[object] = after;
      else delete namespace.objects[object];
    }
    edits.unshift(...repair.edits);
  }
  return edits;
}

const containerOf = (workload: Json) => workload.spec.template.spec.containers[0];

test.each(['deployment', 'statefulset', 'daemonset'])(
  'several resizes of a %s and its version go back in one edit',
  async (kind) => {
    const namespace = new Namespace(kind);
    namespace.container.resources = { limits: { memory: '1Gi' } };
    const edits = await made(
      namespace,
      { action: 'resize', memoryLimit: '2Gi' },
      { action: 'resize', memoryLimit: '1536Mi', cpuLimit: '1' },
    );
    namespace.container.args = ['--theirs'];

    const undo = await namespace.repair({ action: 'undo', edits, image: 'shop:0' });
    expect(undo).toMatchObject({ touched: [namespace.reference], release: { artifact: 'shop:0' } });
    const { resources, args } = containerOf(undo.after(namespace.reference));
    expect([resources, args]).toEqual([{ limits: { memory: '1Gi' } }, ['--theirs']]);
  },
);

test("a scale goes back with its autoscaler's bounds, whatever count that has chosen since", async () => {
  const namespace = new Namespace();
  const scaleTargetRef = { kind: 'Deployment', name: 'web' };
  const spec = { scaleTargetRef, minReplicas: 2, maxReplicas: 8 };
  namespace.objects['horizontalpodautoscaler/web'] = { spec };
  const edits = await made(namespace, { action: 'scale', replicas: 5 });
  namespace.workload.spec.replicas = 7;

  const undo = await namespace.repair({ action: 'undo', edits });
  expect(undo.after('horizontalpodautoscaler/web').spec).toEqual(spec);
  expect([undo.after('deployment/web').spec.replicas, undo.replacesPods]).toEqual([2, false]);
});

test('a restore goes back with new pods for its config, brings back a policy, and deletes nothing', async () => {
  const policy = { podSelector: {}, policyTypes: ['Ingress'] };
  const namespace = new Namespace().change(({ objects }) => {
    objects['configmap/web'].data.POOL = '0';
    objects['networkpolicy/deny'] = {
      metadata: { creationTimestamp: new Date(NOW) },
      spec: policy,
    };
    delete objects['service/web'];
  });
  const edits = await made(namespace, 'restore');
  expect(namespace.objects['networkpolicy/deny']).toBeUndefined();

  const undo = await namespace.repair({ action: 'undo', edits });
  expect(undo).toMatchObject({ restarts: true, leftOut: [{ object: 'service/web' }] });
  expect(undo.touched.sort()).toEqual(['configmap/web', 'networkpolicy/deny']);
  expect(undo.after('configmap/web').data).toEqual({ POOL: '0' });
  expect(undo.after('networkpolicy/deny').spec).toEqual(policy);
});

test('a value that is no longer that of the repair is not overwritten', async () => {
  const namespace = new Namespace();
  const edits = await made(namespace, { action: 'scale', replicas: 4 });
  namespace.workload.spec.replicas = 6;
  expect(await namespace.repair({ action: 'undo', edits })).toMatchObject({
    reason: 'wrong-state',
    message: 'Somebody has changed deployment/web since.',
  });
});
