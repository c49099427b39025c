import type { V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import type { CauseKind } from '#contracts';
import type { RawCause } from '../../runtime.js';
import { nameOf } from '../workload/metadata.js';

/** The third crash in a row. */
const RESTARTS_IN_A_LOOP = 2;

export interface PodProblem {
  cause: RawCause;
  /** Waiting will not mend it. */
  permanent: boolean;
  /** The one whose logs tell of it. */
  container?: string;
}

const WAITING: Record<string, [CauseKind, permanent: boolean] | undefined> = {
  ErrImagePull: ['image-pull', false],
  ImagePullBackOff: ['image-pull', true],
  ErrImageNeverPull: ['image-pull', true],
  InvalidImageName: ['image-pull', true],
  CreateContainerError: ['cannot-start', false],
  RunContainerError: ['cannot-start', false],
};

export const isReady = ({ status }: V1Pod): boolean =>
  status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;

export const statusesOf = ({ status }: V1Pod): V1ContainerStatus[] => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

/** What keeps a pod from being ready, if it shows anything but that it is starting. */
export function problemOf(pod: V1Pod): PodProblem | undefined {
  if (isReady(pod)) return undefined;
  const scheduled = pod.status?.conditions?.find(({ type }) => type === 'PodScheduled');
  if (scheduled?.reason === 'Unschedulable') {
    // A cluster autoscaler may be about to add a node.
    const detail = `${nameOf(pod)}: ${scheduled.message ?? 'no node fits.'}`;
    return { cause: { kind: 'unschedulable', detail }, permanent: false };
  }
  return worst(statusesOf(pod).map((status) => containerProblem(pod, status)));
}

/** A failing health check is the least telling: every pod fails it while it starts. */
export function worst(problems: (PodProblem | undefined)[]): PodProblem | undefined {
  return (
    problems.find((each) => each?.permanent) ??
    problems.find((each) => each && each.cause.kind !== 'health-check') ??
    problems.find(Boolean)
  );
}

function containerProblem(pod: V1Pod, status: V1ContainerStatus): PodProblem | undefined {
  const { name: container, ready, state } = status;
  const isInit = pod.status?.initContainerStatuses?.includes(status) ?? false;
  if (ready || (isInit && state?.terminated?.exitCode === 0)) return undefined;
  const where = `Container ${container} of ${nameOf(pod)}`;

  const { reason = '', message = '' } = state?.waiting ?? {};
  const [kind, permanent = false] =
    reason === 'CreateContainerConfigError' ? configFault(message) : (WAITING[reason] ?? []);
  if (kind) return { cause: { kind, detail: `${where}: ${reason}. ${message}`.trim() }, permanent };

  const crash = crashOf(status, where);
  if (crash) {
    return {
      cause: isInit ? { ...crash, kind: 'init-container' } : crash,
      permanent: status.restartCount >= RESTARTS_IN_A_LOOP && !state?.running,
      container,
    };
  }
  if (!state?.running || isInit) return undefined;
  const detail = `${where} runs, and is not ready.`;
  return { cause: { kind: 'health-check', detail }, permanent: false, container };
}

/** The kubelet gives the same reason when it only failed to reach the API server in time. */
const configFault = (message: string): [CauseKind, permanent: boolean] =>
  /not found|couldn't find key/.test(message) ? ['missing-config', true] : ['cannot-start', false];

/** @param where the container, in words */
export function crashOf(status: V1ContainerStatus, where: string): RawCause | undefined {
  const { state, lastState, restartCount } = status;
  const end = state?.terminated ?? lastState?.terminated;
  if (!end) return undefined;
  const { exitCode, reason = 'Error', message = '' } = end;
  const kinds: Record<string, CauseKind> = {
    OOMKilled: 'out-of-memory',
    StartError: 'cannot-start',
    ContainerCannotRun: 'cannot-start',
  };
  const detail = `${where} last exited with code ${exitCode} (${reason}). Restarts: ${restartCount}. ${message}`;
  return { kind: kinds[reason] ?? 'crash-loop', exitCode, detail: detail.trim() };
}
