import type { V1Taint } from '@kubernetes/client-node';
import { taintsInTheWay } from './taints.js';

const node = (name: string, pool: string, ...taints: V1Taint[]) => ({
  metadata: { name, labels: { pool } },
  spec: { taints },
});
const NODES = [
  node('a', 'web', { key: 'maintenance', value: 'kernel', effect: 'NoExecute' }),
  node(
    'b',
    'gpu',
    { key: 'gpu', effect: 'NoSchedule' },
    { key: 'dear', effect: 'PreferNoSchedule' },
  ),
];
const [MAINTENANCE, GPU] = [
  'It does not tolerate the taint maintenance=kernel:NoExecute of a.',
  'It does not tolerate the taint gpu:NoSchedule of b.',
];
const inPool = (values: string[]) => ({
  nodeAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: {
      nodeSelectorTerms: [{ matchExpressions: [{ key: 'pool', operator: 'In', values }] }],
    },
  },
});

test.each([
  ['that may go anywhere', {}, `${MAINTENANCE} ${GPU}`],
  ['with a nodeSelector', { nodeSelector: { pool: 'web' } }, MAINTENANCE],
  ['with a node affinity', { affinity: inPool(['gpu']) }, GPU],
  ['that tolerates one', { tolerations: [{ key: 'gpu', operator: 'Exists' }] }, MAINTENANCE],
  [
    'that tolerates another value',
    { tolerations: [{ key: 'maintenance', value: 'disk' }] },
    `${MAINTENANCE} ${GPU}`,
  ],
  ['that tolerates all', { tolerations: [{ operator: 'Exists' }] }, ''],
])('the taints in the way of a pod %s', (_case, spec, words) => {
  expect(taintsInTheWay({ containers: [], ...spec }, NODES)).toBe(words);
});

test('without the nodes, it says what the pod tolerates', () => {
  const tolerations = [{ key: 'node.kubernetes.io/not-ready' }, { key: 'pool', value: 'spare' }];
  expect(taintsInTheWay({ containers: [], tolerations }, undefined)).toBe(
    'It tolerates only pool=spare.',
  );
});
