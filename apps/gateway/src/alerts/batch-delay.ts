import { setTimeout as sleep } from 'node:timers/promises';

const APART_MS = 200;
const COMMANDS_WITHOUT_WAIT = 100;

/**
 * In a storm of small bodies, holds a source's next command back for a moment, so that more alerts share
 * it. A sender that waits for each answer would only be slowed, so a wait that brings nothing is not soon repeated.
 */
export class BatchDelay {
  private lastAt = -Infinity;
  private withoutWait = 0;

  constructor(private readonly now = (): number => performance.now()) {}

  /** @param count how many alerts are waiting */
  async wait(count: () => number): Promise<void> {
    const ms = this.lastAt + APART_MS - this.now();
    if (ms > APART_MS / 2 && this.withoutWait-- <= 0) {
      await sleep(ms / 2);
      const halfway = count();
      await sleep(ms / 2);
      if (count() === halfway) this.withoutWait = COMMANDS_WITHOUT_WAIT;
    }
    this.lastAt = this.now();
  }
}
