import { Injectable } from '@nestjs/common';
import { Mutex } from 'async-mutex';
import { LRUCache } from 'lru-cache';
import {
  type AlertOutcome,
  ALERTS_PER_COMMAND,
  receiveAlerts,
  Refusal,
  type WebhookAlert,
} from '#contracts';
import type { Recognised } from '#store';
import { Calls } from '../calls/calls.js';
import { BatchDelay } from './batch-delay.js';

interface Waiting {
  alert: WebhookAlert;
  /** Set once its command has been answered. */
  result?: AlertOutcome | Refusal;
}

interface SourceQueue {
  mutex: Mutex;
  waiting: Waiting[];
  delay: BatchDelay;
}

const NOT_STORED = new Refusal(
  'unavailable',
  'Belay cannot store alerts just now. Send them again.',
  {
    retryAfterSeconds: 5,
  },
);

/**
 * Hands alerts to operations. A source has one command under way, and what it sends meanwhile shares
 * the next: so a storm costs few transactions, and takes no more than its turn.
 */
@Injectable()
export class Intake {
  private readonly queues = new LRUCache<string, SourceQueue>({ max: 1000 });

  constructor(private readonly calls: Calls) {}

  /**
   * Resolves once all are committed. After a refusal some may be, which sending them again does not harm.
   *
   * @param isWanted false once the sender has hung up
   */
  async take(
    sender: Recognised,
    alerts: WebhookAlert[],
    isWanted: () => boolean,
  ): Promise<AlertOutcome[] | Refusal> {
    const key = JSON.stringify(sender.caller);
    const queue = this.queues.get(key) ?? {
      mutex: new Mutex(),
      waiting: [],
      delay: new BatchDelay(),
    };
    this.queues.set(key, queue);

    const outcomes: AlertOutcome[] = [];
    while (outcomes.length < alerts.length && isWanted()) {
      const own = alerts
        .slice(outcomes.length, outcomes.length + ALERTS_PER_COMMAND)
        .map((alert): Waiting => ({ alert }));
      queue.waiting.push(...own);
      await queue.mutex.runExclusive(async () => {
        while (own.some(({ result }) => !result)) {
          const { waiting, delay } = queue;
          if (waiting.length < ALERTS_PER_COMMAND / 2) await delay.wait(() => waiting.length);
          await this.send(sender, waiting);
        }
      });
      for (const { result = NOT_STORED } of own) {
        if (result instanceof Refusal) return result;
        outcomes.push(result);
      }
    }
    return outcomes;
  }

  private async send({ caller, principal }: Recognised, waiting: Waiting[]): Promise<void> {
    const batch = waiting.splice(0, ALERTS_PER_COMMAND);
    const call = this.calls.begin(caller, principal);
    const alerts = batch.map(({ alert }) => alert);
    const attempt = await this.calls.attempt(call, () => call.send(receiveAlerts, { alerts }));
    const { result } = attempt;
    const isKeyGone = result instanceof Refusal && result.reason === 'unauthenticated';
    // Those behind it would fare no better, and would pile up while operations hangs.
    if (result instanceof Refusal) batch.push(...waiting.splice(0));
    for (const [index, each] of batch.entries()) {
      const outcome = result instanceof Refusal ? undefined : result.outcomes[index];
      each.result = isKeyGone ? result : (outcome ?? NOT_STORED);
    }
    await this.calls.record(call, receiveAlerts.name, attempt);
  }
}
