import type { Instance } from '../inspector.js';
import type { Status } from './keeper/folder.js';
import { startOf } from './keeper/instance-name.js';

const PAST_RUNS = 4;

/**
 * Each run of a process is an instance. The present one comes first.
 *
 * @param status that of a live keeper
 * @param logged the runs that have a log, oldest first
 */
export function instancesOf(
  status: Status | undefined,
  logged: string[],
  revision: string | undefined,
): Instance[] {
  const past = logged
    .filter((name) => name !== status?.instance)
    .slice(-PAST_RUNS)
    .reverse()
    .map((name): Instance => ({
      name,
      ready: false,
      restarts: 0,
      createdAt: startOf(name),
      ended: true,
    }));
  if (status?.instance === undefined) return past;

  const { instance: name, app, startedAt, readySince, crashes, lastCrash } = status;
  const lastExit = lastCrash && { code: lastCrash.exitCode, reason: lastCrash.signal ?? 'Error' };
  const present = { name, ready: readySince !== undefined, restarts: crashes, revision, lastExit };
  return [
    { ...present, createdAt: startOf(name), runningSince: app && startedAt, readySince },
    ...past,
  ];
}
