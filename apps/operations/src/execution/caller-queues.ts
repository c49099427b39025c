import { Semaphore } from 'async-mutex';

/** Lets each caller have a few calls under way. The rest wait, in order, for the caller's own. */
export class CallerQueues {
  private readonly queues = new Map<string, { slots: Semaphore; calls: number }>();

  constructor(private readonly atOnce: number) {}

  async run<Result>(caller: string, work: () => Promise<Result>): Promise<Result> {
    const queue = this.queues.get(caller) ?? { slots: new Semaphore(this.atOnce), calls: 0 };
    this.queues.set(caller, queue);
    queue.calls += 1;
    try {
      return await queue.slots.runExclusive(work);
    } finally {
      queue.calls -= 1;
      if (queue.calls === 0) this.queues.delete(caller);
    }
  }
}
