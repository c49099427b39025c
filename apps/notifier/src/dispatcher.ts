import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Loop, Queues, RESYNC_MS, type TaskQueue } from '#queue';
import { Backlog, Database, Deliveries, type DueDelivery } from '#store';
import { Log, Metrics } from '#telemetry';
import { Addresser } from './addresser.js';
import { Cancellations } from './cancellations.js';
import { Sender } from './sender.js';

const PASS_MS = 500;
/** An attempt is nearly all waiting. A destination that hangs takes only its own few. */
const CONCURRENCY = 1000;
const PER_DESTINATION = 20;

type Task = Omit<DueDelivery, 'overdueSeconds'>;

/** Has the outbox drained, and wakes the sender for each delivery that is due. */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop = new Loop(
    { busyMs: PASS_MS, idleMs: RESYNC_MS },
    () => this.pass(),
    (error) => this.failed(error),
  );
  private queue?: TaskQueue<Task>;
  /** How many attempts this replica has under way, by destination. */
  private readonly underWay = new Map<string, number>();
  /** The organizations whose channels, members or invitations have changed. Undefined stands for all. */
  private readonly changed = new Set<string | undefined>();

  constructor(
    private readonly database: Database,
    private readonly addresser: Addresser,
    private readonly deliveries: Deliveries,
    private readonly cancellations: Cancellations,
    private readonly sender: Sender,
    private readonly queues: Queues,
    private readonly log: Log,
    private readonly backlog: Backlog,
    metrics: Metrics,
  ) {
    metrics.gauge('belay_outbox_lag_seconds', 'Age of the oldest notification in the outbox', () =>
      backlog.outbox(),
    );
    metrics.gauge(
      'belay_oldest_pending_delivery_age_seconds',
      'Age of the oldest message not yet delivered',
      () => backlog.deliveries(),
    );
  }

  onApplicationBootstrap(): void {
    this.queue = this.queues.open<Task>('deliveries', {
      concurrency: CONCURRENCY,
      handle: (task) => this.attempt(task),
      onError: (error) => this.failed(error),
    });
    this.database.wakeups.on('outbox', () => this.loop.wake());
    this.database.wakeups.on('recipients', (organizationId) => this.changed.add(organizationId));
    this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop.stop();
    await this.queue?.close();
  }

  /** Nothing announces that a retry is due, so it keeps looking while any message waits. */
  private async pass(): Promise<number | void> {
    if (!(await this.backlog.hasMessages())) return;
    await this.addresser.drain();
    await this.cancelUnwanted();
    for (const { overdueSeconds, ...task } of await this.deliveries.due(
      CONCURRENCY,
      PER_DESTINATION,
    )) {
      if (this.hasRoomFor(task)) this.queue?.wake(task, overdueSeconds);
    }
    return PASS_MS;
  }

  /** The sender checks each one too, but its next attempt may be minutes away. */
  private async cancelUnwanted(): Promise<void> {
    for (const organizationId of this.changed) {
      this.changed.delete(organizationId);
      await this.cancellations.review(await this.deliveries.pending(organizationId));
    }
  }

  /** One that finds no room stays due, and a later pass wakes it again. */
  private async attempt(task: Task): Promise<void> {
    if (!this.hasRoomFor(task)) return;
    this.count(task, 1);
    await this.sender.attempt(task.id).finally(() => this.count(task, -1));
  }

  private hasRoomFor({ destination }: Task): boolean {
    return (this.underWay.get(destination) ?? 0) < PER_DESTINATION;
  }

  private count({ destination }: Task, change: number): void {
    const count = (this.underWay.get(destination) ?? 0) + change;
    if (count > 0) this.underWay.set(destination, count);
    else this.underWay.delete(destination);
  }

  private failed(error: unknown): void {
    this.log.error('Work on notifications was interrupted', error);
  }
}
