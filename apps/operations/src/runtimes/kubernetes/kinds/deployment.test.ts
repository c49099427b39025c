import type { V1Deployment } from '@kubernetes/client-node';
import type { Contents } from '../cluster/namespace-cache.js';
import { workload } from '../testing/objects.js';
import { deployment } from './deployment.js';

const recreate = { strategy: { type: 'Recreate' } };

test.each([
  ['between its old pods and its new ones', recreate, [0, 0], true],
  ['whose ReplicaSet is about to replace an evicted pod', recreate, [0, 2], false],
  ['that is stopped', { ...recreate, replicas: 0 }, [0, 0], false],
  ['that rolls', {}, [0, 0], false],
])('ended pods, and a Deployment %s', (_case, spec, counts, stalls) => {
  const metadata = { ownerReferences: [{ uid: 'web', controller: true }] };
  const contents = (() => counts.map((replicas) => ({ metadata, spec: { replicas } }))) as Contents;
  const subject = workload('Deployment', { spec }) as V1Deployment;
  expect(deployment.stallsOnEndedPods(subject, contents)).toBe(stalls);
});
