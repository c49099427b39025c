import type { V1ContainerStatus, V1Pod, V1Probe } from '@kubernetes/client-node';
import { createdAt } from '../workload/metadata.js';
import { containerNamed, runningSince, statusesOf } from '../workload/pods.js';

/** Any pod or container may take this long to become ready. */
export const STARTING_MS = 10_000;
/** A pod does not say that it is pulling an image, only that it is being created. */
const PULLING_MS = 5 * 60_000;
const DEFAULT_FAILURES = 3;

/** It has a node, and none of its containers is yet at work or at fault. */
export function isBeingCreated(pod: V1Pod): boolean {
  const statuses = statusesOf(pod).filter(({ ready }) => !ready);
  return (
    statuses.length > 0 &&
    statuses.every(({ state }) =>
      ['ContainerCreating', 'PodInitializing'].includes(state?.waiting?.reason ?? ''),
    )
  );
}

/** Until when it is no fault that the pod is not ready, in epoch milliseconds. */
export const startingUntil = (pod: V1Pod): number =>
  Math.max(
    +createdAt(pod) + (isBeingCreated(pod) ? PULLING_MS : STARTING_MS),
    ...statusesOf(pod).map((status) => containerStartingUntil(pod, status)),
  );

function containerStartingUntil(pod: V1Pod, status: V1ContainerStatus): number {
  const since = runningSince(status);
  if (since === undefined || status.ready) return 0;
  const { startupProbe, readinessProbe = {} } = containerNamed(pod, status.name) ?? {};
  if (startupProbe && !status.started) return since + timeToFailMs(startupProbe) + STARTING_MS;
  // A raised threshold is how a manifest with no startup probe says that the app starts slowly.
  const { initialDelaySeconds = 0, failureThreshold = DEFAULT_FAILURES } = readinessProbe;
  const isRaised = failureThreshold > DEFAULT_FAILURES;
  return (
    since + (isRaised ? timeToFailMs(readinessProbe) : initialDelaySeconds * 1000) + STARTING_MS
  );
}

const timeToFailMs = ({
  initialDelaySeconds = 0,
  periodSeconds = 10,
  failureThreshold = DEFAULT_FAILURES,
}: V1Probe): number => (initialDelaySeconds + periodSeconds * failureThreshold) * 1000;
