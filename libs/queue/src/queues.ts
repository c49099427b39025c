import { createPostgresBackend, type PgPool, type Processor, Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { isFromReplica, workerConnection } from './redis.js';
import { FORGET, keepSchedulers, type Repeated } from './schedulers.js';

export type QueueBackend = { redis: Redis; url: string } | { postgres: PgPool };

export interface TaskQueue<Data> {
  /**
   * Has some replica run the handler, and returns at once. This one runs it if the queue is away,
   * or if the work has waited so long that it is plainly not coming through the queue.
   * A task may run twice or be lost: its handler takes a lease, and a sweeper wakes it again.
   */
  wake(data: Data, waitedSeconds?: number): void;
  /** Makes these the tasks that come again by themselves. Call it often: Redis may forget them. */
  repeat(tasks: Repeated<Data>[]): Promise<void>;
  /** Takes no more tasks, and resolves when those under way have ended. */
  close(): Promise<void>;
}

export interface TaskOptions<Data> {
  concurrency: number;
  handle: (data: Data) => Promise<void>;
  onError: (error: unknown) => void;
}

interface QueueClient {
  add(data: object): Promise<unknown>;
  repeat(tasks: Repeated<object>[]): Promise<void>;
  close(): Promise<void>;
}

export const PATIENCE_SECONDS = 4;

/** A new task is announced by NOTIFY, and a sweeper finds a lost one, so a worker need rarely look. */
const POSTGRES_IDLE = { drainDelay: 120, stalledInterval: 120_000 };

/** In cluster mode a script's keys must share a slot, which the braces see to. */
const REDIS_PREFIX = '{belay}';

/** All that Belay knows of BullMQ. */
export class Queues {
  constructor(private readonly backend: QueueBackend) {}

  open<Data extends object>(name: string, options: TaskOptions<Data>): TaskQueue<Data> {
    const running = new Set<Promise<void>>();
    let closing = false;
    const run = async (data: Data): Promise<void> => {
      if (closing) return;
      const work = options.handle(data).catch(options.onError);
      running.add(work);
      await work;
      running.delete(work);
    };
    const ends = this.connect<Data>(name, options, ({ data }) => run(data));
    return {
      wake: (data, waitedSeconds = 0) => {
        if (waitedSeconds >= PATIENCE_SECONDS) void run(data);
        else void ends.add(data).catch(() => run(data));
      },
      repeat: (tasks) => ends.repeat(tasks),
      close: async () => {
        closing = true;
        await Promise.all(running);
        await ends.close();
      },
    };
  }

  private connect<Data>(
    name: string,
    options: TaskOptions<Data>,
    work: Processor<Data>,
  ): QueueClient {
    const { concurrency } = options;
    if ('postgres' in this.backend) {
      const connection = this.backend.postgres;
      const queue = new Queue(name, { connection }, createPostgresBackend);
      const worker = new Worker(
        name,
        work,
        { connection, concurrency, ...POSTGRES_IDLE },
        createPostgresBackend,
      );
      queue.on('error', options.onError);
      worker.on('error', options.onError);
      return {
        add: (data) => queue.add(name, data, FORGET),
        repeat: (tasks) => keepSchedulers(queue, tasks),
        close: () => worker.close().then(() => queue.close()),
      };
    }

    const { redis, url } = this.backend;
    const queue = new Queue(name, {
      connection: redis,
      prefix: REDIS_PREFIX,
      skipWaitingForReady: true,
      skipVersionCheck: true,
    });
    const worker = new Worker(name, work, {
      connection: workerConnection(url),
      prefix: REDIS_PREFIX,
      concurrency,
    });
    // The shared client reports an outage once; these two would at every attempt to reconnect.
    const unlessAway = (error: Error): void => {
      if (redis.status === 'ready' && !isFromReplica(error)) options.onError(error);
    };
    queue.on('error', unlessAway);
    worker.on('error', unlessAway);
    return {
      add: (data) => queue.add(name, data, FORGET),
      repeat: (tasks) => keepSchedulers(queue, tasks).catch(unlessAway),
      // Forced, because a graceful close waits for Redis, which may be away.
      close: () => worker.close(true).then(() => queue.close()),
    };
  }
}
