import type { CoreV1Event, V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import type { CauseKind } from '#contracts';
import type { RawCause } from '../../runtime.js';
import { nameOf } from '../workload/metadata.js';
import { runningSince } from '../workload/pods.js';
import { lastSeen, warningsAbout } from '../workload/warnings.js';

/** The third crash in a row. */
export const RESTARTS_IN_A_LOOP = 2;

/** After so long the kubelet itself forgets a crash, and resets its back-off. */
const FORGOTTEN_MS = 10 * 60_000;

/** The exit codes after SIGTERM, whether or not the program handles it, and after the SIGKILL that follows. */
const EXITS_WHEN_KILLED = [0, 2, 137, 143];

const KINDS: Record<string, CauseKind> = {
  OOMKilled: 'out-of-memory',
  StartError: 'cannot-start',
  ContainerCannotRun: 'cannot-start',
};

export const placeOf = (pod: V1Pod, { name }: V1ContainerStatus): string =>
  `Container ${name} of ${nameOf(pod)}`;

/** How the container's last run ended, however long ago. */
export function crashOf(
  pod: V1Pod,
  status: V1ContainerStatus,
  warnings: CoreV1Event[],
): RawCause | undefined {
  const { state, lastState, restartCount } = status;
  const end = state?.terminated ?? lastState?.terminated;
  if (!end) return undefined;
  const { exitCode, reason = 'Error', message = '' } = end;
  const exited = `${placeOf(pod, status)} last exited with code ${exitCode} (${reason}). Restarts: ${restartCount}.`;

  const failure = probeFailures(pod, status.name, warnings).findLast(
    (event) => killingProbeIn(event) && lastSeen(event) >= +new Date(end.startedAt ?? 0),
  );
  if (failure && !KINDS[reason] && EXITS_WHEN_KILLED.includes(exitCode)) {
    const statement = `${exited} The kubelet kills it, because it fails its ${killingProbeIn(failure)} probe.`;
    return { kind: 'health-check', exitCode, statement, detail: failure.message ?? '' };
  }
  return { kind: KINDS[reason] ?? 'crash-loop', exitCode, statement: exited, detail: message };
}

export const probeFailures = (
  pod: V1Pod,
  container: string,
  warnings: CoreV1Event[],
): CoreV1Event[] =>
  warningsAbout(pod, warnings).filter(
    ({ reason, involvedObject: { fieldPath } }) =>
      reason === 'Unhealthy' && (!fieldPath || fieldPath.endsWith(`{${container}}`)),
  );

const killingProbeIn = ({ message = '' }: CoreV1Event): string | undefined =>
  /^(liveness|startup) probe/i.exec(message)?.[1]?.toLowerCase();

/**
 * `lastState` stays for the whole of the next run. A crash is over once that run has lasted twice
 * as long as the one that crashed, and `leastMs` at least.
 */
export function crashIsOverAt(status: V1ContainerStatus, leastMs: number): number {
  const since = runningSince(status);
  if (since === undefined) return Infinity;
  const { startedAt, finishedAt } = status.lastState?.terminated ?? {};
  const lastedMs = startedAt && finishedAt ? +new Date(finishedAt) - +new Date(startedAt) : 0;
  return Math.min(
    since + Math.max(2 * lastedMs, leastMs),
    +new Date(finishedAt ?? since) + FORGOTTEN_MS,
  );
}
