import { type App, openJob } from '#domain';
import { RESYNC_MS } from '#queue';
import { type Observation, type Observations, type ObservedVersion, STALE_SECONDS } from '#store';
import type { Observed, Runtime } from '../runtimes/runtime.js';
import { Readings } from './readings.js';

/** An app is looked at this often in case its runtime has failed to announce a change. */
export const REOBSERVE_MS = 5 * 60_000;
export const HEARTBEAT_MS = (STALE_SECONDS * 1000) / 3;
export const RETRY_READ_MS = 5000;
const RETRY_MS = 1000;
/** A new leader has every app to observe, and must not hold up the event loop with them. */
const PER_PASS = 200;

export interface MonitorTools {
  observations: Pick<Observations, 'apps' | 'versions' | 'record' | 'heartbeat'>;
  runtimes: { of(app: App): Pick<Runtime, 'observe' | 'onChange'> };
  /** Records what others have changed, and says whether it could. Never throws. */
  readWorkload: (app: App) => Promise<boolean>;
  /** Brings its timeline up to date, and says in how many milliseconds that is due again. Never throws. */
  readSpec: (app: App) => Promise<number>;
  /** Asks for a `pass`. */
  wake: () => void;
  onError: (error: unknown, appId: string) => void;
}

interface Followed {
  app: App;
  version: number;
  unsubscribe: () => void;
  /** What the table holds, and what the runtime last showed, each as `keyOf` gives it. */
  stored: string;
  seen?: string;
  /** Whether this leader has written its observation yet. */
  written?: boolean;
  observing?: boolean;
  reobserveAt?: number;
  /** How often something else than the app has called for a look at its timeline. */
  reconsidered?: number;
  timer?: NodeJS.Timeout;
}

/**
 * What one leader knows of all apps. An app is observed when its runtime announces a change, when
 * its record changes, and when its own timer ends. Otherwise it costs nothing but its share of the
 * heartbeat and of the resync. Only `pass` uses the database, so writes keep their order.
 */
export class FollowedApps {
  private readonly apps = new Map<string, Followed>();
  private readonly toLoad = new Set<string>();
  private readonly toObserve = new Set<string>();
  private readonly toRecord = new Map<Followed, Observation>();
  private readonly workloads: Readings;
  private readonly specs: Readings;
  private resyncAt = 0;
  private heartbeatAt = 0;
  private caughtUp = false;
  private closed = false;

  constructor(private readonly tools: MonitorTools) {
    const wake = (appId: string): void => this.wake(appId);
    this.workloads = new Readings(
      async (app) => ((await tools.readWorkload(app)) ? Infinity : RETRY_READ_MS),
      wake,
    );
    this.specs = new Readings(tools.readSpec, wake);
  }

  /** With no id, any app's record may have changed. */
  recordChanged(appId?: string): void {
    if (appId === undefined) this.resyncAt = 0;
    else this.toLoad.add(appId);
    this.tools.wake();
  }

  /** A check of the app has begun to fail, or has recovered. */
  reconsider(appId = ''): void {
    const known = this.apps.get(appId);
    if (!known) return;
    known.reconsidered = (known.reconsidered ?? 0) + 1;
    this.wake(appId);
  }

  /** It waits for no runtime, so a slow one holds up no other app. */
  async pass(): Promise<void> {
    try {
      if (performance.now() >= this.resyncAt) await this.resync();
      await this.load();
      this.beginObserving();
      await this.record();
      await this.heartbeat();
    } catch (error) {
      // The resync finds again whatever this pass had taken on.
      this.resyncAt = 0;
      throw error;
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const appId of this.apps.keys()) this.drop(appId);
    await Promise.all([this.workloads.ended(), this.specs.ended()]);
  }

  private wake(appId: string): void {
    if (this.closed) return;
    this.toObserve.add(appId);
    this.tools.wake();
  }

  /**
   * Finds what a lost wake-up has hidden, and what a replica that was paused has written late.
   * Second looks begin here too: a timer for each would wake the process once for every app.
   */
  private async resync(): Promise<void> {
    const now = performance.now();
    this.resyncAt = now + RESYNC_MS;
    const rows = await this.tools.observations.versions();
    const ids = new Set(rows.map(({ appId }) => appId));
    for (const appId of this.apps.keys()) if (!ids.has(appId)) this.drop(appId);
    for (const row of rows) {
      const known = this.apps.get(row.appId);
      if (known?.version === row.version) {
        known.stored = keyOf(row);
        const { written, stored, seen, reobserveAt = Infinity } = known;
        if (!written || stored !== seen || now >= reobserveAt) this.toObserve.add(row.appId);
      } else {
        this.toLoad.add(row.appId);
      }
    }
  }

  private async load(): Promise<void> {
    const ids = [...this.toLoad].slice(0, PER_PASS);
    if (ids.length === 0) return;
    for (const appId of ids) this.toLoad.delete(appId);
    const rows = await this.tools.observations.apps(ids);
    const found = new Set(rows.map(({ appId }) => appId));
    for (const appId of ids) if (!found.has(appId)) this.drop(appId);
    for (const row of rows) this.follow(row.app, row);
    if (this.toLoad.size > 0) this.tools.wake();
  }

  private follow(app: App, row: ObservedVersion): void {
    const known = this.apps.get(app.id);
    // Subscribed anew, because the record says where the app runs.
    const unsubscribe = this.tools.runtimes.of(app).onChange(app, () => this.wake(app.id));
    known?.unsubscribe();
    const latest = { app, version: row.version, stored: keyOf(row), unsubscribe };
    this.apps.set(app.id, Object.assign(known ?? {}, latest));
    this.toObserve.add(app.id);
  }

  private drop(appId: string): void {
    const known = this.apps.get(appId);
    known?.unsubscribe();
    clearTimeout(known?.timer);
    this.apps.delete(appId);
    this.workloads.forget(appId);
    this.specs.forget(appId);
  }

  private beginObserving(): void {
    let begun = 0;
    for (const appId of this.toObserve) {
      const known = this.apps.get(appId);
      // It stays due: the look that is under way may have missed the change.
      if (known?.observing) continue;
      this.toObserve.delete(appId);
      if (known) void this.observe(known);
      // Each of them wakes another pass when it is done.
      if (known && ++begun === PER_PASS) return;
    }
  }

  private async observe(known: Followed): Promise<void> {
    const { app, version } = known;
    known.observing = true;
    known.reobserveAt = performance.now() + REOBSERVE_MS;
    clearTimeout(known.timer);
    const observed = await this.tools.runtimes
      .of(app)
      .observe(app)
      .catch((error: unknown): Observed => {
        this.tools.onError(error, app.id);
        return { health: 'unknown', domains: [], recheckMs: RETRY_MS };
      });
    known.observing = false;
    if (this.apps.get(app.id) !== known) return;

    const { health, domains, unmanaged, recheckMs = Infinity } = observed;
    const observation = { appId: app.id, health: unmanaged ? 'unknown' : health, domains } as const;
    known.seen = keyOf(observation);
    this.toRecord.set(known, observation);
    const waitMs = Math.min(recheckMs, this.reread(known, app, version, observed));
    if (waitMs < REOBSERVE_MS + RESYNC_MS)
      known.timer = setTimeout(() => this.wake(app.id), waitMs);
    this.tools.wake();
  }

  /** Answers in how many milliseconds to ask again. */
  private reread(
    { reconsidered }: Followed,
    app: App,
    version: number,
    { workload, spec, health, cause }: Observed,
  ): number {
    // During a job the workload differs from the record because of Belay's own change.
    const ofWorkload =
      workload && !openJob(app)
        ? { ...workload, fingerprint: `${version} ${workload.fingerprint}` }
        : undefined;
    const ofSpec = {
      ...spec,
      fingerprint: [version, reconsidered, health, cause?.kind, spec?.fingerprint].join(),
    };
    return Math.min(this.workloads.consider(app, ofWorkload), this.specs.consider(app, ofSpec));
  }

  private async record(): Promise<void> {
    const news = [...this.toRecord].filter(
      ([{ written, stored }, observation]) => !written || stored !== keyOf(observation),
    );
    this.toRecord.clear();
    if (news.length === 0) return;
    await this.tools.observations.record(news.map(([, observation]) => observation));
    for (const [known, observation] of news) {
      known.stored = keyOf(observation);
      known.written = true;
    }
  }

  /** The heartbeat vouches for every observation, so the first waits until all are this leader's. */
  private async heartbeat(): Promise<void> {
    const now = performance.now();
    if (now < this.heartbeatAt) return;
    this.caughtUp ||= this.toLoad.size === 0 && [...this.apps.values()].every((app) => app.written);
    if (!this.caughtUp) return;
    await this.tools.observations.heartbeat();
    this.heartbeatAt = now + HEARTBEAT_MS;
  }
}

const keyOf = ({ health, domains }: Pick<ObservedVersion, 'health' | 'domains'>): string =>
  `${health} ${domains?.join()}`;
