import type { CoreV1Event, V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import type { CauseKind } from '#contracts';
import type { RawCause } from '../../runtime.js';
import { createdAt, nameOf } from '../workload/metadata.js';
import { conditionOf, containerNamed, isReady, statusesOf } from '../workload/pods.js';
import { warningsAbout } from '../workload/warnings.js';
import { crashIsOverAt, crashOf, placeOf, probeFailures, RESTARTS_IN_A_LOOP } from './crashes.js';
import { isBeingCreated, STARTING_MS } from './starting.js';

export interface PodProblem {
  cause: RawCause;
  /** Waiting will not mend it. */
  permanent?: boolean;
  /** Every pod shows it for a while as it starts. */
  usualAtStart?: boolean;
  /** The one that it is about. */
  container?: string;
}

const WAITING: Record<string, [CauseKind, permanent: boolean] | undefined> = {
  ErrImagePull: ['image-pull', false],
  ImagePullBackOff: ['image-pull', false],
  ErrImageNeverPull: ['image-pull', true],
  InvalidImageName: ['image-pull', true],
  ImageInspectError: ['image-pull', false],
  RegistryUnavailable: ['image-pull', false],
  CreateContainerError: ['cannot-start', false],
  RunContainerError: ['cannot-start', false],
  PostStartHookError: ['cannot-start', false],
};

/** How registries say that there is no such image, or none for these credentials. */
const NO_SUCH_IMAGE = /not ?found|(manifest|name) unknown|unauthorized|denied|forbidden/i;
/** The kubelet pulls again after 10 seconds, and again after 20 more. */
const PULL_RETRIES_MS = 60_000;

/** What keeps a pod from being ready. */
export function problemOf(
  pod: V1Pod,
  warnings: CoreV1Event[],
  now: number,
): PodProblem | undefined {
  if (isReady(pod) || pod.status?.phase === 'Succeeded') return undefined;
  return (
    schedulingProblem(pod) ??
    creationProblem(pod, warnings, now) ??
    worst(statusesOf(pod).map((status) => containerProblem(pod, status, warnings, now))) ??
    nodeProblem(pod)
  );
}

export function worst(problems: (PodProblem | undefined)[]): PodProblem | undefined {
  return (
    problems.find((each) => each?.permanent) ??
    problems.find((each) => each && !each.usualAtStart) ??
    problems.find(Boolean)
  );
}

function schedulingProblem(pod: V1Pod): PodProblem | undefined {
  const { status, reason, message = 'No node fits.' } = conditionOf(pod, 'PodScheduled') ?? {};
  const statement = `${nameOf(pod)}:`;
  // Neither is permanent: a cluster autoscaler may be about to add a node.
  if (status === 'False') {
    const cause = { kind: 'unschedulable', statement, detail: message } as const;
    return { cause, usualAtStart: reason !== 'Unschedulable' };
  }
  if (!pod.spec || pod.spec.nodeName) return undefined;
  const untouched = `${statement} the scheduler ${pod.spec.schedulerName} has not taken it up.`;
  return { cause: { kind: 'unschedulable', statement: untouched, detail: '' }, usualAtStart: true };
}

/** A pod whose volume or network fails says only that it is being created. Its events say more. */
function creationProblem(pod: V1Pod, warnings: CoreV1Event[], now: number): PodProblem | undefined {
  if (!isBeingCreated(pod) || now < +createdAt(pod) + STARTING_MS) return undefined;
  const failures = warningsAbout(pod, warnings).filter(
    // The kubelet's cache often lags for a moment, and the next try works.
    ({ reason = '', message = '' }) =>
      reason.startsWith('Failed') &&
      reason !== 'FailedScheduling' &&
      !message.includes('failed to sync'),
  );
  const missing = failures.findLast(({ message = '' }) => MISSING_CONFIG.test(message));
  const { reason = '', message: detail } = missing ?? failures.at(-1) ?? {};
  if (detail === undefined) return undefined;
  const kind = missing ? 'missing-config' : /Mount|Volume/.test(reason) ? 'volume' : 'cannot-start';
  return { cause: { kind, statement: `${nameOf(pod)}: ${reason}.`, detail } };
}

const MISSING_CONFIG =
  /(secret|configmap)s? "[^"]*" not found|couldn't find key|non-existent \w+ key/i;

function containerProblem(
  pod: V1Pod,
  status: V1ContainerStatus,
  warnings: CoreV1Event[],
  now: number,
): PodProblem | undefined {
  const { name: container, ready, state } = status;
  const isInit = pod.status?.initContainerStatuses?.includes(status) ?? false;
  const isMeantToEnd = isInit || ['Never', 'OnFailure'].includes(pod.spec?.restartPolicy ?? '');
  if (ready || (isMeantToEnd && state?.terminated?.exitCode === 0)) return undefined;
  const where = placeOf(pod, status);

  const { reason = '', message = '' } = state?.waiting ?? {};
  const [kind, permanent] =
    reason === 'CreateContainerConfigError' ? configFault(message) : (WAITING[reason] ?? []);
  if (kind) {
    return {
      cause: { kind, statement: `${where}: ${reason}.`, detail: message },
      permanent: permanent || (kind === 'image-pull' && isBeyondRetries(pod, message, now)),
      container,
    };
  }

  const crash = now < crashIsOverAt(status, STARTING_MS) && crashOf(pod, status, warnings);
  if (crash) {
    return {
      cause: isInit ? { ...crash, kind: 'init-container' } : crash,
      permanent: status.restartCount >= RESTARTS_IN_A_LOOP && !state?.running,
      container,
    };
  }
  if (!state?.running) return undefined;

  // A sidecar is listed among the init containers, but is meant to keep running.
  const mustFinish = isInit && containerNamed(pod, container)?.restartPolicy !== 'Always';
  const detail = probeFailures(pod, container, warnings).at(-1)?.message ?? '';
  const cause: RawCause = mustFinish
    ? {
        kind: 'init-container',
        statement: `${where} runs before the app, and has not finished.`,
        detail,
      }
    : { kind: 'health-check', statement: `${where} runs, and is not ready.`, detail };
  return { cause, usualAtStart: true, container };
}

const isBeyondRetries = (pod: V1Pod, message: string, now: number): boolean =>
  NO_SUCH_IMAGE.test(message) ||
  now - +new Date(pod.status?.startTime ?? createdAt(pod)) > PULL_RETRIES_MS;

/** The kubelet gives the same reason when it only failed to reach the API server in time. */
const configFault = (message: string): [CauseKind, permanent: boolean] =>
  /not found|couldn't find key/.test(message) ? ['missing-config', true] : ['cannot-start', false];

/** When a node stops answering, a controller marks its pods unready and leaves the rest as it was. */
function nodeProblem(pod: V1Pod): PodProblem | undefined {
  if (!statusesOf(pod).every(({ ready }) => ready)) return undefined;
  const gate = pod.spec?.readinessGates?.find(
    ({ conditionType }) => conditionOf(pod, conditionType)?.status !== 'True',
  );
  const cause: RawCause = gate
    ? {
        kind: 'health-check',
        statement: `${nameOf(pod)} waits for its readiness gate ${gate.conditionType}.`,
        detail: conditionOf(pod, gate.conditionType)?.message ?? '',
      }
    : {
        kind: 'node-down',
        statement: `${nameOf(pod)} is on the node ${pod.spec?.nodeName}, which does not report on it.`,
        detail: '',
      };
  return { cause, usualAtStart: true };
}
