import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { afterFailedResume, nextPauseStep, type PauseStep } from '#domain';
import { Loop, RESYNC_MS } from '#queue';
import { Database, type HeldPause, Outbox, Overrides, SyncPauses, type WatchedPause } from '#store';
import { describeError, Log } from '#telemetry';
import { Clusters } from '../cluster/clusters.js';
import { Syncs } from './syncs.js';

/** Belay watches nothing in a controller's namespace, where its rights may be limited to single names. */
const LOOK_MS = 3000;
const DURING_JOB_MS = 500;

/** Sees each pause to its end, and keeps people told of it. Every replica does, and each step is taken once. */
@Injectable()
export class PauseWatch implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop = new Loop(
    { idleMs: RESYNC_MS, busyMs: 100 },
    () => this.pass(),
    (error) => this.log.error('Looking at paused syncs failed', error),
  );

  constructor(
    private readonly clusters: Clusters,
    private readonly syncs: Syncs,
    private readonly pauses: SyncPauses,
    private readonly overrides: Overrides,
    private readonly outbox: Outbox,
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    if (this.clusters.names.length === 0) return;
    this.database.wakeups.on('sync_pauses', () => this.loop.wake());
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  /** Writes the end of an app's pauses to the cluster. Never throws: the next pass tries again. */
  async finishResuming(appId: string): Promise<void> {
    const all = await this.pauses.ofApp(appId).catch(() => []);
    for (const held of all.filter(({ progress }) => progress.state === 'resuming'))
      await this.resume(held).catch((error: unknown) => this.failed(held, error));
  }

  private async pass(): Promise<number | void> {
    const all = await this.pauses.all();
    await Promise.all(
      all.map((held) => this.tend(held).catch((error: unknown) => this.failed(held, error))),
    );
    if (all.some(({ appIsBusy }) => appIsBusy)) return DURING_JOB_MS;
    if (all.length > 0) return LOOK_MS;
  }

  private async tend(held: WatchedPause): Promise<void> {
    const step = await this.stepFor(held);
    if (step.do !== 'nothing') await this.database.transaction(() => this.take(step, held));
  }

  /** People are reminded also of a pause that Belay cannot see, or cannot end. */
  private async stepFor(held: WatchedPause): Promise<PauseStep> {
    const failed = (error: unknown): undefined => this.failed(held, error);
    if (held.progress.state === 'resuming') {
      const isResumed = await this.resume(held).then(() => true, failed);
      return isResumed ? { do: 'nothing' } : afterFailedResume(held.progress, Date.now());
    }
    const status = held.appIsBusy ? undefined : await this.syncs.status(held.pause).catch(failed);
    return nextPauseStep(held.progress, { ...held, status, now: Date.now() });
  }

  private async take(step: PauseStep, held: HeldPause): Promise<void> {
    const { appId, organizationId, pause, since } = held;
    const { source, object, holdsUp } = pause;
    if (step.do !== 'record' && step.do !== 'forget') {
      const isReleased = (await this.pauses.release(held)) !== undefined;
      if (isReleased && step.do === 'caught-up') await this.overrides.markCaughtUp(appId, source);
      return;
    }
    const wrote = await (step.do === 'record'
      ? this.pauses.record(held, step.progress)
      : this.pauses.forget(held));
    if (!wrote || !step.notify) return;
    const facts = { appId, source, object, holdsUp, since: since.toISOString() };
    await this.outbox.add(organizationId, { type: 'sync.paused', occasion: step.notify, ...facts });
  }

  private async resume(held: HeldPause): Promise<void> {
    await this.syncs.resume(held.pause, () => this.pauses.isResuming(held));
    await this.pauses.forget(held);
  }

  private failed({ appId }: HeldPause, error: unknown): undefined {
    this.log.warn('Tending a paused sync failed', { appId, error: describeError(error) });
  }
}
