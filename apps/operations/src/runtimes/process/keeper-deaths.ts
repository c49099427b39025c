import type { ChildProcess } from 'node:child_process';
import { type Identity, isAlive } from './keeper/identity.js';

const POLL_MS = 200;

/**
 * Announces the end of a keeper. The system tells a process only of its own children, so keepers
 * that an earlier Belay or another replica started are polled, for as long as there are any.
 */
export class KeeperDeaths {
  private readonly children = new Set<number | undefined>();
  private readonly inherited = new Map<string, Identity>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly died: (appId: string) => void) {}

  followChild(appId: string, child: ChildProcess): void {
    const { pid } = child;
    this.children.add(pid);
    child.once('exit', () => {
      this.children.delete(pid);
      this.died(appId);
    });
  }

  follow(appId: string, keeper: Identity): void {
    if (this.children.has(keeper.pid)) return;
    this.inherited.set(appId, keeper);
    this.timer ??= setInterval(() => this.poll(), POLL_MS).unref();
  }

  /** Stops the polling. */
  clear(): void {
    this.inherited.clear();
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private poll(): void {
    for (const [appId, keeper] of this.inherited) {
      if (isSurelyAlive(keeper)) continue;
      this.inherited.delete(appId);
      this.died(appId);
    }
    if (this.inherited.size === 0) this.clear();
  }
}

/** An error in a timer would end Belay. The supervisor asks again, and reports it. */
function isSurelyAlive(keeper: Identity): boolean {
  try {
    return isAlive(keeper);
  } catch {
    return false;
  }
}
