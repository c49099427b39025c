import type { CoreV1Event, V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import type { WorkloadTree } from '../workload/tree.js';
import type { Workload } from '../kinds/index.js';

export const NOW = Date.parse('2026-01-01T12:00:00Z');
export const ago = (seconds: number) => new Date(NOW - seconds * 1000);

interface Parts {
  metadata?: object;
  spec?: object;
  status?: object;
}

/** Of two replicas, at generation 8, and rolled out, unless the parts say otherwise. */
export function workload(kind: Workload['kind'], { metadata, spec, status }: Parts = {}) {
  const counts = { replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2 };
  const template = { spec: { containers: [{ name: 'app' }] } };
  return {
    kind,
    metadata: { name: 'web', uid: 'web', generation: 8, resourceVersion: '41', ...metadata },
    spec: { replicas: 2, selector: {}, template, ...spec },
    status: { observedGeneration: 8, ...counts, ...status },
  } as Workload;
}

export function pod(
  container: Partial<V1ContainerStatus> = {},
  { name = 'web-0', age = 60 } = {},
): V1Pod {
  const running = { ready: true, restartCount: 0, state: { running: { startedAt: ago(age) } } };
  const status = { name: 'app', image: '', imageID: '', ...running, ...container };
  return {
    metadata: { name, uid: name, creationTimestamp: ago(age) },
    status: {
      conditions: [{ type: 'Ready', status: status.ready ? 'True' : 'False' }],
      containerStatuses: [status],
    },
  };
}

export const waiting = (reason: string, message?: string) => ({
  ready: false,
  state: { waiting: { reason, message } },
});

export const crashed = (restartCount: number, reason = 'Error') => ({
  ...waiting('CrashLoopBackOff'),
  restartCount,
  lastState: { terminated: { exitCode: 3, reason } },
});

export const tree = (
  workload: Workload,
  newPods: V1Pod[],
  oldPods: V1Pod[] = [],
): WorkloadTree => ({
  workload,
  revisions: [],
  pods: [...oldPods, ...newPods],
  newPods,
  evicted: [],
  stalling: [],
  warnings: [],
});

export const warning = (
  uid: string,
  reason: string,
  message: string,
  secondsAgo = 1,
): CoreV1Event => ({
  metadata: {},
  involvedObject: { uid, name: uid },
  reason,
  message,
  lastTimestamp: ago(secondsAgo),
});
