import type { Reading } from '#contracts';
import type { RawCause } from '../runtimes/runtime.js';

export interface CheckReading extends Reading {
  id: string;
  name: string;
  failuresToOpen: number;
}

export type CheckVerdict = { notes: string[] } | { cause: RawCause };

/** Turns the readings of an app's checks after a rollout, round after round, into a verdict. Times are in seconds. */
export class CheckWatch {
  private readonly failures = new Map<string, number>();

  /** @param passed the ids of the checks that passed before the job */
  constructor(
    private readonly passed: string[],
    private readonly until: number,
  ) {}

  see(readings: CheckReading[], now: number): CheckVerdict | undefined {
    for (const { id, status } of readings) {
      if (status === 'passing') this.failures.delete(id);
      if (status === 'failing') this.failures.set(id, (this.failures.get(id) ?? 0) + 1);
    }
    const turned = readings.filter(
      ({ id, status }) => status === 'failing' && this.passed.includes(id),
    );
    const broken = turned.find(
      ({ id, failuresToOpen }) => (this.failures.get(id) ?? 0) >= failuresToOpen,
    );
    if (broken) {
      return {
        cause: {
          kind: 'failing-check',
          statement: `The check "${broken.name}":`,
          detail: broken.detail,
        },
      };
    }
    // One that has just begun to fail is watched until that is sure, or over.
    if (now < this.until || turned.length > 0) return undefined;

    const said = {
      unknown: 'could not tell',
      failing: 'fails, and did not pass before the job either',
    };
    const notes = readings.flatMap(({ name, status }) =>
      status === 'passing' ? [] : `The check "${name}" ${said[status]}.`,
    );
    return { notes: notes.length > 0 || readings.length === 0 ? notes : ['Its checks pass.'] };
  }
}
