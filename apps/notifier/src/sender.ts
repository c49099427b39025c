import { Injectable } from '@nestjs/common';
import { Deliveries, type DeliveryRow } from '#store';
import { describeError, inSpan, Log } from '#telemetry';
import { Addresser } from './addresser.js';
import { Cancellations } from './cancellations.js';
import { Mail } from './transports/mail.js';
import { Rejected } from './transports/rejected.js';
import { Webhooks } from './transports/webhooks.js';

/** Longer than any one attempt takes. */
const LEASE_SECONDS = 45;
const WEBHOOK_PATIENCE_MS = 3 * 24 * 3600 * 1000;
/** A page that has not got through after so long is mailed to the owners as well. */
const PAGE_PATIENCE_MS = 60_000;

/** A tenth of the time that it has waited: a short outage costs seconds, a long one few attempts. */
const delaySeconds = (ageMs: number): number => Math.min(Math.max(ageMs / 10_000, 1), 300);

interface Transport {
  send(delivery: DeliveryRow): Promise<'delivered' | 'kept'>;
}

/** Makes one attempt at one delivery. */
@Injectable()
export class Sender {
  constructor(
    private readonly deliveries: Deliveries,
    private readonly addresser: Addresser,
    private readonly cancellations: Cancellations,
    private readonly mail: Mail,
    private readonly webhooks: Webhooks,
    private readonly log: Log,
  ) {}

  async attempt(id: string): Promise<void> {
    const delivery = await this.deliveries.claim(id, LEASE_SECONDS);
    if (!delivery) return;
    const span = { parent: delivery.trace, attributes: { deliveryId: id } };
    const result = await inSpan(`deliver ${delivery.kind}`, span, () => this.send(delivery)).catch(
      (error: unknown) => ({ error }),
    );

    if (typeof result === 'object') return this.failed(delivery, result.error);
    if (result === 'cancelled') return;
    this.log.info('Notified', { deliveryId: id, type: delivery.notification.type, result });
    return this.deliveries.end(id, result);
  }

  private async send(delivery: DeliveryRow): Promise<'delivered' | 'kept' | 'cancelled'> {
    if ((await this.cancellations.review([delivery])) > 0) return 'cancelled';
    const transport: Transport = delivery.kind === 'email' ? this.mail : this.webhooks;
    return transport.send(delivery);
  }

  private async failed(delivery: DeliveryRow, error: unknown): Promise<void> {
    const { id, kind, createdAt, attempts } = delivery;
    const why = describeError(error).replaceAll('\0', '').slice(0, 500);
    this.log.warn('A delivery failed', { deliveryId: id, kind, attempts, error: why });
    const ageMs = Date.now() - createdAt.getTime();
    const isRejected = error instanceof Rejected;
    // A mail is never given up, nor a webhook soon: even a refusal may be a setting that somebody is about to mend.
    const shouldGiveUp = (isRejected && kind !== 'webhook') || ageMs > WEBHOOK_PATIENCE_MS;
    if (kind !== 'email' && shouldGiveUp) return this.giveUp(delivery, why);

    if (isRejected) await this.deliveries.letOthersPass(id);
    if (ageMs > PAGE_PATIENCE_MS) await this.addresser.fallBack(delivery);
    return this.deliveries.postpone(id, delaySeconds(ageMs), why);
  }

  private async giveUp(delivery: DeliveryRow, why: string): Promise<void> {
    await this.addresser.fallBack(delivery);
    await this.deliveries.end(delivery.id, 'failed', why);
  }
}
