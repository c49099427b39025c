import type { App } from '#domain';
import type { Fingerprint } from '../runtimes/runtime.js';

export const READS_AT_ONCE = 8;

type Due = Fingerprint & { app: App };

/** Reads something of an app's whenever its fingerprint changes, for a few apps at a time. */
export class Readings {
  private readonly last = new Map<string, { fingerprint: string; until: number }>();
  private readonly due = new Map<string, Due>();
  private readonly underWay = new Map<string, Promise<void>>();
  /** Apps that were considered during their read, which may have missed what is new. */
  private readonly missed = new Set<string>();

  constructor(
    /** Never throws. Resolves to the milliseconds after which to read again, though nothing has changed. */
    private readonly read: (app: App) => Promise<number>,
    /** Asks for the app to be considered again. */
    private readonly wake: (appId: string) => void,
  ) {}

  /** Reads if that is due, which with no fingerprint it is not. Answers in how many milliseconds to ask again. */
  consider(app: App, seen: Fingerprint | undefined): number {
    this.due.delete(app.id);
    if (this.underWay.has(app.id)) this.missed.add(app.id);
    if (!seen || this.underWay.has(app.id)) return Infinity;
    const last = this.last.get(app.id);
    const trustedMs = last?.fingerprint === seen.fingerprint ? last.until - performance.now() : 0;
    if (trustedMs > 0) return trustedMs;
    this.due.set(app.id, { ...seen, app });
    this.beginDue();
    return Infinity;
  }

  forget(appId: string): void {
    this.due.delete(appId);
    this.last.delete(appId);
  }

  async ended(): Promise<void> {
    await Promise.all(this.underWay.values());
  }

  private beginDue(): void {
    for (const [appId, due] of this.due) {
      if (this.underWay.size >= READS_AT_ONCE) return;
      this.due.delete(appId);
      this.underWay.set(appId, this.run(due));
    }
  }

  private async run({ app, fingerprint, trustMs = Infinity }: Due): Promise<void> {
    const holdsMs = Math.min(await this.read(app), trustMs);
    this.last.set(app.id, { fingerprint, until: performance.now() + holdsMs });
    this.underWay.delete(app.id);
    if (this.missed.delete(app.id) || holdsMs < Infinity) this.wake(app.id);
    this.beginDue();
  }
}
