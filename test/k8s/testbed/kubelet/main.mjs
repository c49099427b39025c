// Stands in for the kubelets of several nodes, after the real one's documented behaviour.
// It runs no containers. The command of an image under standin.test/ is run as a local process
// (container.mjs); of any other image it only reports a status (pretend.mjs).
// Started by cluster.sh in the state directory.
import { mirror } from '../api.mjs';
import { isOurs, registerNodes } from './node.mjs';
import { Pod } from './pod.mjs';
import { serve } from './server.mjs';

const pods = new Map();

function see(manifest, isGone) {
  const { uid, deletionTimestamp } = manifest.metadata;
  if (isGone) {
    pods.get(uid)?.remove();
    pods.delete(uid);
    return;
  }
  if (!pods.has(uid) && isOurs(manifest.spec.nodeName)) pods.set(uid, new Pod(manifest));
  if (deletionTimestamp) pods.get(uid)?.terminate();
}

process.on('SIGTERM', () => {
  for (const pod of pods.values()) pod.kill();
  process.exit();
});

serve((namespace) => [...pods.values()].filter((pod) => pod.namespace === namespace));
await registerNodes();
mirror('pods?fieldSelector=spec.nodeName!=', see);
