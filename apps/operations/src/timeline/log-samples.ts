import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Semaphore } from 'async-mutex';
import { Refusal } from '#contracts';
import {
  type App,
  byContainer,
  type LogSample,
  type LogWindow,
  partOf,
  RECENT_MS,
  sampleOf,
  type Scope,
  SLACK_MS,
  unusualErrors,
} from '#domain';
import { Vault } from '#secrets';
import { Changes } from '#store';
import { Log } from '#telemetry';
import { Evidence } from '../logs/evidence.js';
import { timedLines } from '../logs/merge.js';
import type { Instance } from '../runtimes/inspector.js';

const WINDOW_LINES = 200;
const SAMPLED_INSTANCES = 3;
const SIDECARS_READ = 2;
/** After an upgrade every app is due at once. */
const SAMPLES_AT_ONCE = 4;
/** Kubernetes rounds the time at which a pod became ready down to the second. */
const ROUNDING_MS = 1000;

/** What apps log while they work. A rollout takes the old instances' logs with it, so this is read beforehand. */
@Injectable()
export class LogSamples implements BeforeApplicationShutdown {
  private readonly turns = new Semaphore(SAMPLES_AT_ONCE);
  private readonly underWay = new Set<Promise<void>>();
  private closed = false;

  constructor(
    private readonly evidence: Evidence,
    private readonly changes: Changes,
    private readonly vault: Vault,
    private readonly log: Log,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    this.closed = true;
    await Promise.all(this.underWay);
  }

  /** The end of each instance's log. What it wrote before it was ready is left out: many apps complain as they start. */
  async windows(app: App, instances: Instance[], scope?: Scope): Promise<LogWindow[] | Refusal> {
    const places = instances.flatMap((instance) =>
      [undefined, ...(instance.sidecars ?? []).slice(0, SIDECARS_READ)].map((sidecar) => ({
        instance,
        sidecar,
      })),
    );
    const sources = places.map(({ instance, sidecar }) => ({
      instance: instance.name,
      container: sidecar,
      previous: false,
    }));
    const excerpts = await this.evidence.logs(app, sources, { lines: WINDOW_LINES }, scope);
    if (excerpts instanceof Refusal) return excerpts;
    const until = Date.now();
    return excerpts.map((excerpt, index) => {
      const { instance, sidecar } = places[index] ?? {};
      const { name = '', outdated, createdAt = 0, readySince = createdAt } = instance ?? {};
      const all = timedLines(excerpt);
      const from = Math.max(readySince + ROUNDING_MS, excerpt.cut ? (all[0]?.at ?? 0) : 0);
      const [cut, lines] = [from > readySince + ROUNDING_MS, all.filter(({ at }) => at >= from)];
      return { instance: name, sidecar, outdated, from, until, cut, lines };
    });
  }

  /** What the app logged before its recent changes. */
  async usual(app: App): Promise<LogSample | undefined> {
    const row = await this.changes.sampleBefore(app, new Date(Date.now() - RECENT_MS));
    return row && this.open(row.id, row.sealed);
  }

  open(changeId: string, sealed: string | null): LogSample | undefined {
    return sealed
      ? (JSON.parse(this.vault.open(sealed, ['log-sample', changeId])) as LogSample)
      : undefined;
  }

  /** For a change that the next one has ended. That one was made before Belay saw it, and its first errors are not usual. */
  takeLast(app: App, changeId: string, instances: Instance[], nextSeenAt: number): void {
    this.take(app, changeId, instances, nextSeenAt - SLACK_MS);
  }

  /** Samples what the app has logged under a change, up to a time. Nobody waits for that. */
  take(app: App, changeId: string, instances: Instance[], until: number): void {
    const ran = instances.filter(
      ({ createdAt, ready, ended }) => createdAt < until && (ready || ended),
    );
    if (ran.length === 0 || this.closed) return;
    const taking = this.turns
      .runExclusive(() =>
        this.closed
          ? undefined
          : this.sample(app, changeId, ran.slice(0, SAMPLED_INSTANCES), until),
      )
      .catch((error: unknown) => this.log.error('Sampling a log failed', error, { appId: app.id }))
      .finally(() => this.underWay.delete(taking));
    this.underWay.add(taking);
  }

  private async sample(
    app: App,
    changeId: string,
    instances: Instance[],
    until: number,
  ): Promise<void> {
    const change = await this.changes.sampleOf(changeId);
    const read = change && (await this.windows(app, instances));
    if (!change || !read || read instanceof Refusal) return;
    const since = change.kind === 'baseline' ? 0 : +change.at;
    const windows = read
      .map((window) => ({
        ...window,
        from: Math.max(window.from, since),
        until,
        lines: window.lines.filter(({ at }) => at >= since && at < until),
      }))
      // Nothing says when a process that has ended did so.
      .filter(
        ({ instance, lines }) =>
          lines.length > 0 || !instances.some(({ name, ended }) => ended && name === instance),
      );

    const [earlier, sample] = [this.open(changeId, change.sealed), sampleOf(windows)];
    // An outage that began with no change must not become what is usual.
    const isWorse =
      earlier &&
      (sample.lines < earlier.lines ||
        byContainer(windows).some(
          ([sidecar, own]) =>
            unusualErrors(own, { usual: partOf(earlier, sidecar), changed: false }).length > 0,
        ));
    if (!isWorse)
      await this.changes.keepSample(
        changeId,
        this.vault.seal(JSON.stringify(sample), ['log-sample', changeId]),
      );
  }
}
