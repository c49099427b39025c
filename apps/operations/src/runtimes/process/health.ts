import type { Health, ProcessRuntime } from '#contracts';
import { sentences } from '#domain';
import type { RawCause, Rollout } from '../runtime.js';
import type { Crash, Status } from './keeper/folder.js';

const CRASHES_IN_A_LOOP = 3;
const STARTING_SECONDS = 10;

/** @param status that of a live keeper */
export function judgeRollout(status: Status | undefined, applyId: string): Rollout {
  if (status?.revision !== applyId) return { phase: 'moving', progress: 0 };
  const cause = causeOf(status);
  const permanent =
    status.crashes >= CRASHES_IN_A_LOOP ||
    cause?.kind === 'cannot-start' ||
    cause?.kind === 'port-taken';
  if (cause && permanent) return { phase: 'stuck', cause };
  if (status.readySince === undefined) return { phase: 'moving', progress: 1, cause };
  return { phase: 'ready', instances: `${status.instance} ${status.readySince}` };
}

/** @param status that of a live keeper */
export function judgeHealth(
  status: Status | undefined,
  { running, config }: { running: boolean; config: ProcessRuntime },
  now: number,
): Health {
  if (!status) return running ? 'unknown' : 'down';
  const waiting = nextJudgementIn(status, config, now) !== undefined;
  if (status.readySince !== undefined) {
    // Between two crashes an app may well answer for a moment.
    return waiting ? 'down' : 'healthy';
  }
  return waiting ? 'unknown' : 'down';
}

/** In how many milliseconds the same status is judged differently, if ever. */
export function nextJudgementIn(
  status: Status,
  { settleSeconds, deadlineSeconds }: ProcessRuntime,
  now: number,
): number | undefined {
  const { readySince, startedAt = now, crashes, everReady, takenPort } = status;
  const left = (since: number, seconds: number): number | undefined =>
    now - since < seconds * 1000 ? since + seconds * 1000 - now : undefined;
  if (readySince !== undefined) return crashes > 0 ? left(readySince, settleSeconds) : undefined;
  const starting = crashes === 0 && !everReady && takenPort === undefined;
  return starting ? left(startedAt, Math.min(STARTING_SECONDS, deadlineSeconds)) : undefined;
}

export function causeOf({ crashes, lastCrash, unready, takenPort }: Status): RawCause | undefined {
  if (takenPort !== undefined) return portTaken(takenPort);
  if (crashes > 0 && lastCrash) return crashCause(lastCrash, crashes);
  return unready === undefined ? undefined : { kind: 'health-check', detail: unready };
}

const portTaken = (port: number): RawCause => ({
  kind: 'port-taken',
  detail: `Another program holds port ${port}. Stop that program, or give the app another port.`,
});

function crashCause(crash: Crash, crashes: number): RawCause {
  const { error, exitCode, signal, scriptFault, takenPort } = crash;
  if (takenPort !== undefined) return portTaken(takenPort);
  if (error !== undefined) return { kind: 'cannot-start', detail: error };
  const times = crashes === 1 ? 'once' : `${crashes} times in a row`;
  if (signal === 'SIGKILL') {
    const detail = `It was killed ${times} by SIGKILL, which is how a system out of memory does it.`;
    return { kind: 'out-of-memory', detail };
  }
  const how = signal ? `by ${signal}` : `with code ${exitCode}`;
  const detail = sentences(`It has exited ${times}, last ${how}.`, scriptFault);
  return { kind: 'crash-loop', exitCode, detail };
}
