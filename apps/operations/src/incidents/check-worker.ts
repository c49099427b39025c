import { setMaxListeners } from 'node:events';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { deleteCheck, recordReading } from '#contracts';
import { shouldBeUp } from '#domain';
import { Loop, PATIENCE_SECONDS, Queues, RESYNC_MS, type TaskQueue } from '#queue';
import { Vault } from '#secrets';
import { CheckRuns, Database, LeaderLeases } from '#store';
import { Log } from '#telemetry';
import { Executor } from '../execution/executor.js';
import { probe } from './probe.js';
import { openCheck } from './sealing.js';

const CONCURRENCY = 100;
const SWEEP_MS = 2000;
const LEADER_LEASE = 'checks';

interface CheckTask {
  id: string;
}

/** Runs each check on a job scheduler of its own. The table is the truth, which the schedulers follow. */
@Injectable()
export class CheckWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly shutdown = new AbortController();
  private readonly sweeper = new Loop(
    { busyMs: SWEEP_MS, idleMs: RESYNC_MS },
    () => this.sweep(),
    (error) => this.failed(error),
  );
  private queue?: TaskQueue<CheckTask>;

  constructor(
    private readonly queues: Queues,
    private readonly runs: CheckRuns,
    private readonly leaders: LeaderLeases,
    private readonly executor: Executor,
    private readonly vault: Vault,
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    // Every request under way listens to it.
    setMaxListeners(0, this.shutdown.signal);
    this.queue = this.queues.open<CheckTask>('checks', {
      concurrency: CONCURRENCY,
      handle: (task) => this.run(task),
      onError: (error) => this.failed(error),
    });
    for (const table of ['checks', 'apps']) {
      this.database.wakeups.on(table, () => this.sweeper.wake());
    }
    this.sweeper.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.shutdown.abort();
    await this.sweeper.stop();
    await this.queue?.close();
  }

  private async sweep(): Promise<number> {
    if (!(await this.leaders.hold(LEADER_LEASE))) return SWEEP_MS;
    const all = await this.runs.schedule();
    for (const { id, organizationId } of all.filter(({ appDeleted }) => appDeleted)) {
      await this.executor.asSystem(organizationId, deleteCheck, { id });
    }

    const checks = all.filter(({ appDeleted }) => !appDeleted);
    // So that apps are still watched while Redis is away.
    const missed = checks.filter(({ lateSeconds }) => lateSeconds >= PATIENCE_SECONDS);
    for (const { id, lateSeconds } of missed.slice(0, CONCURRENCY)) {
      this.queue?.wake({ id }, lateSeconds);
    }
    await this.queue?.repeat(
      checks.map(({ id, intervalSeconds }) => ({ key: id, data: { id }, intervalSeconds })),
    );
    const { lateSeconds = -Infinity } = checks[0] ?? {};
    const untilMissedMs = (PATIENCE_SECONDS - lateSeconds) * 1000;
    return Math.min(untilMissedMs, RESYNC_MS);
  }

  private async run({ id }: CheckTask): Promise<void> {
    const check = await this.runs.begin(id);
    if (!check) return;
    const { signal } = this.shutdown;
    const reading = shouldBeUp(check.app)
      ? await probe(openCheck(this.vault, check), signal)
      : undefined;
    // A request that Belay itself broke off says nothing of the app.
    if (signal.aborted) return;
    await this.executor.asSystem(check.organizationId, recordReading, { id, reading });
  }

  private failed(error: unknown): void {
    this.log.error('Work on checks was interrupted', error);
  }
}
