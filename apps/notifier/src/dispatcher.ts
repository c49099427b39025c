import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Loop, Queues, RESYNC_MS, type TaskQueue } from '#queue';
import {
  Backlog,
  Channels,
  Database,
  Deliveries,
  type DueDelivery,
  newId,
  Organizations,
  Outbox,
  type OutboxEntry,
} from '#store';
import { Log, Metrics } from '#telemetry';
import { Sender } from './sender.js';
import { recipientsOf } from './recipients.js';
import { Wording } from './wording.js';

const PASS_MS = 500;
const BATCH = 50;
/** An attempt is nearly all waiting. A destination that hangs takes only its own few. */
const CONCURRENCY = 1000;
const PER_DESTINATION = 20;

type Task = Omit<DueDelivery, 'overdueSeconds'>;

/** Turns the outbox into deliveries, and wakes the sender for each that is due. */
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

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly channels: Channels,
    private readonly organizations: Organizations,
    private readonly deliveries: Deliveries,
    private readonly wording: Wording,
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
    this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop.stop();
    await this.queue?.close();
  }

  /** Nothing announces that a retry is due, so it keeps looking while any message waits. */
  private async pass(): Promise<number | void> {
    if (!(await this.backlog.hasMessages())) return;
    await this.database.transaction(async () => {
      for (const entry of await this.outbox.take(BATCH)) await this.address(entry);
    });
    for (const { overdueSeconds, ...task } of await this.deliveries.due(
      CONCURRENCY,
      PER_DESTINATION,
    )) {
      if (this.hasRoomFor(task)) this.queue?.wake(task, overdueSeconds);
    }
    return PASS_MS;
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

  private async address(entry: OutboxEntry): Promise<void> {
    const { organizationId, notification, trace, at } = entry;
    const channels = await this.channels.all(organizationId);
    const members = await this.organizations.members(organizationId);
    const message = await this.wording.message(entry);
    await this.deliveries.add(
      recipientsOf(notification, channels, members).map((recipient) => ({
        id: newId('msg'),
        organizationId,
        notification,
        trace,
        message,
        ...recipient,
        status: 'pending',
        attempts: 0,
        lastError: null,
        dueAt: at,
        createdAt: at,
        deliveredAt: null,
      })),
    );
  }

  private failed(error: unknown): void {
    this.log.error('Work on notifications was interrupted', error);
  }
}
