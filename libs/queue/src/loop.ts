import { setTimeout as sleep } from 'node:timers/promises';

export interface Pace {
  /** The pause after a pass, unless the pass asks for another or the loop is woken. */
  idleMs: number;
  /** The shortest pause. However often the loop is woken, it runs no more often than this. */
  busyMs: number;
}

/** For a loop that is woken when it has work. It looks this often in case a wake-up was lost. */
export const RESYNC_MS = 10_000;

const AFTER_ERROR_MS = 1000;

/** Runs one piece of background work again and again, never overlapping itself, until stopped. */
export class Loop {
  private readonly pace: Pace;
  private readonly stopping = new AbortController();
  private finished: Promise<void> = Promise.resolve();
  private woken = false;
  /** Moves the end of the pause under way, if there is one. */
  private shortenPause?: (ms: number) => void;

  /** @param pass may answer how many milliseconds to pause after it */
  constructor(
    pace: number | Pace,
    private readonly pass: () => Promise<number | void>,
    private readonly onError: (error: unknown) => void,
  ) {
    this.pace = typeof pace === 'number' ? { idleMs: pace, busyMs: pace } : pace;
  }

  start(): void {
    this.finished = this.run();
  }

  /** Has another pass begin soon. A pass that is under way does not count: it may miss the news. */
  wake(): void {
    if (this.woken || this.stopping.signal.aborted) return;
    this.woken = true;
    this.shortenPause?.(this.pace.busyMs);
  }

  /** Resolves once the pass under way has ended. */
  stop(): Promise<void> {
    this.stopping.abort();
    this.shortenPause?.(0);
    return this.finished;
  }

  private async run(): Promise<void> {
    const { idleMs, busyMs } = this.pace;
    while (!this.stopping.signal.aborted) {
      this.woken = false;
      try {
        const wanted = (await this.pass()) ?? idleMs;
        await this.rest(this.woken ? busyMs : Math.max(wanted, busyMs));
      } catch (error) {
        this.onError(error);
        await pause(Math.max(busyMs, AFTER_ERROR_MS), this.stopping.signal);
      }
    }
  }

  private async rest(ms: number): Promise<void> {
    if (this.stopping.signal.aborted) return;
    const since = performance.now();
    await new Promise((resolve) => {
      let timer = setTimeout(resolve, ms);
      this.shortenPause = (total) => {
        clearTimeout(timer);
        timer = setTimeout(resolve, Math.max(0, since + total - performance.now()));
      };
    });
    this.shortenPause = undefined;
  }
}

/** A sleep that an abort ends early, with no error. */
export const pause = (ms: number, signal: AbortSignal): Promise<void> =>
  sleep(ms, undefined, { signal }).catch(() => undefined);
