import { fullTime } from '../ui/time';

/** A pod has a name. A process's run has only its job's id, and the time of its start in base 36. */
export function instanceName(instance: string): string {
  const start = /^job_[\w-]+\.([0-9a-z]+)$/.exec(instance)?.[1];
  return start
    ? `Run of ${fullTime(new Date(Number.parseInt(start, 36)).toISOString())}`
    : instance;
}
