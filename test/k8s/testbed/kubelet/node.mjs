import { api, mirror, now } from '../api.mjs';

export const PORT = 10250;

/** A test may add a node with this label, and gets a kubelet for it. With the value `down` it falls silent. */
const LABEL = 'standin.test/kubelet';

const capacity = { cpu: '64', memory: '256Gi', 'ephemeral-storage': '100Gi', pods: '500' };

/** By name, the value of each one's label. */
const nodes = new Map();

export const isOurs = (name) => nodes.has(name);

const heartbeat = (name) =>
  nodes.get(name) !== 'down' &&
  api('PATCH', `nodes/${name}/status`, {
    status: {
      capacity,
      allocatable: capacity,
      addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
      daemonEndpoints: { kubeletEndpoint: { Port: PORT } },
      conditions: [{ type: 'Ready', status: 'True', lastHeartbeatTime: now() }],
    },
  });

/** The second is tainted, so a pod gets there only if it asks to. */
export async function registerNodes() {
  mirror(`nodes?labelSelector=${LABEL}`, ({ metadata: { name, labels } }, isGone) => {
    if (isGone) return void nodes.delete(name);
    if (nodes.get(name) === labels[LABEL]) return;
    nodes.set(name, labels[LABEL]);
    void heartbeat(name);
  });
  const taints = [{ key: 'pool', value: 'spare', effect: 'NoSchedule' }];
  for (const [name, spec] of Object.entries({ standin: {}, 'standin-2': { taints } })) {
    const labels = { 'kubernetes.io/os': 'linux', 'kubernetes.io/hostname': name, [LABEL]: 'up' };
    await api('POST', 'nodes', { metadata: { name, labels }, spec });
  }
  setInterval(() => [...nodes.keys()].forEach((name) => void heartbeat(name)), 10_000);
}
