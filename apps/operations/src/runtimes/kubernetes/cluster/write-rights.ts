import { pause } from '#queue';
import type { NamespaceApi } from './namespace-api.js';
import { type Right, WRITES } from './rights.js';

/** Whoever has just granted a right is waiting. One that is taken away is also met by the next job. */
const LACKING_EVERY_MS = 10_000;
const ALL_EVERY_MS = 5 * 60_000;

/** Which of a job's writes Belay may not make in one namespace. Its own rights cannot be watched, so it keeps asking. */
export class WriteRights {
  lacking: Right[] = [];
  /** Resolves when the first review has come, or failed. */
  readonly tried: Promise<void>;
  onChange?: () => void;
  private allDueAt = 0;

  constructor(
    private readonly api: Pick<NamespaceApi, 'denied'>,
    private readonly signal: AbortSignal,
  ) {
    this.tried = this.review();
    void this.keepReviewing();
  }

  private async keepReviewing(): Promise<void> {
    await this.tried;
    while (!this.signal.aborted) {
      await pause(LACKING_EVERY_MS, this.signal);
      if (!this.signal.aborted) await this.review();
    }
  }

  /** While the cluster does not answer, what it last said stands. */
  private async review(): Promise<void> {
    const isFull = performance.now() >= this.allDueAt;
    const lacking = await this.api.denied(isFull ? WRITES : this.lacking).catch(() => undefined);
    if (!lacking) return;
    if (isFull) this.allDueAt = performance.now() + ALL_EVERY_MS;
    const isNews = WRITES.some((right) => lacking.includes(right) !== this.lacking.includes(right));
    this.lacking = lacking;
    if (isNews) this.onChange?.();
  }
}
