import { type App, openJob } from '#domain';
import type { Observed } from '../runtimes/runtime.js';

export const READS_AT_ONCE = 8;
export const RETRY_READ_MS = 5000;

interface Due {
  app: App;
  fingerprint: string;
  trustMs: number;
}

/** Decides when to read an app's workload for changes that others have made, a few at a time. */
export class WorkloadReads {
  private readonly last = new Map<string, { fingerprint: string; until: number }>();
  private readonly due = new Map<string, Due>();
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(
    private readonly read: (app: App) => Promise<boolean>,
    /** Called after each read, so that the app is considered again. */
    private readonly wake: (appId: string) => void,
  ) {}

  /** Reads the workload if that is due. Answers in how many milliseconds to ask again. */
  consider(app: App, version: number, workload: Observed['workload']): number {
    this.due.delete(app.id);
    // During a job the workload differs from the record because of Belay's own change.
    if (!workload || openJob(app) || this.underWay.has(app.id)) return Infinity;
    const fingerprint = `${version} ${workload.fingerprint}`;
    const last = this.last.get(app.id);
    const trustedMs = last?.fingerprint === fingerprint ? last.until - performance.now() : 0;
    if (trustedMs > 0) return trustedMs;
    this.due.set(app.id, { app, fingerprint, trustMs: workload.trustMs ?? Infinity });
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

  private async run({ app, fingerprint, trustMs }: Due): Promise<void> {
    const holdsMs = (await this.read(app)) ? trustMs : RETRY_READ_MS;
    this.last.set(app.id, { fingerprint, until: performance.now() + holdsMs });
    this.underWay.delete(app.id);
    this.wake(app.id);
    this.beginDue();
  }
}
