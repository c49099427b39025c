import type { RuntimeConfig } from '#contracts';
import type { RawCause, Rollout } from '../runtimes/runtime.js';

export type Verdict = { settled: true; notes: string[] } | { settled: false; cause: RawCause };

type Timing = Pick<RuntimeConfig, 'settleSeconds' | 'deadlineSeconds'>;

/** Turns what a runtime shows, look after look, into a verdict. Times are in seconds. */
export class RolloutWatch {
  private best = 0;
  private ready?: { instances: string; since: number };
  private lastCause: RawCause = { kind: 'deadline', detail: '' };

  private lastLookAt: number;

  constructor(
    private readonly timing: Timing,
    private lastProgressAt: number,
  ) {
    this.lastLookAt = lastProgressAt;
  }

  see(rollout: Rollout, now: number): Verdict | undefined {
    if (rollout.phase === 'stuck') return { settled: false, cause: rollout.cause };
    if (rollout.phase === 'moving' && rollout.draining)
      this.lastProgressAt += now - this.lastLookAt;
    this.lastLookAt = now;
    const overdue = now - this.lastProgressAt >= this.timing.deadlineSeconds;

    if (rollout.phase === 'ready') {
      const { instances, note, settleSeconds = this.timing.settleSeconds } = rollout;
      if (this.ready?.instances !== instances) {
        // Instances that keep being replaced would otherwise keep the job open for ever.
        if (overdue && this.ready) return { settled: false, cause: this.lastCause };
        this.ready = { instances, since: now };
      }
      return now - this.ready.since >= settleSeconds
        ? { settled: true, notes: note ? [note] : [] }
        : undefined;
    }

    this.ready = undefined;
    this.lastCause = rollout.cause ?? { kind: 'deadline', detail: '' };
    // Only a new best is progress, so an app that flaps cannot put off its deadline.
    if (rollout.progress > this.best) {
      this.best = rollout.progress;
      this.lastProgressAt = now;
      return undefined;
    }
    return overdue ? { settled: false, cause: this.lastCause } : undefined;
  }
}
