import { Injectable } from '@nestjs/common';
import { Webhook } from 'standardwebhooks';
import type { Response } from 'undici';
import { ChannelSecret } from '#contracts';
import { Vault } from '#secrets';
import { callOut, failureCode } from '#service';
import { Channels, type DeliveryRow } from '#store';
import { pagerDutyEvent } from './pagerduty.js';
import { Rejected } from './rejected.js';
import { slackPayload } from './slack.js';

const TIMEOUT_MS = 10_000;
/** For a 429 that does not say how long to wait, as PagerDuty's does not. */
const USUAL_WAIT_SECONDS = 5;
const LONGEST_WAIT_SECONDS = 3600;

/** These reject the message itself. Any other status is a fault of the receiver or of its address. */
const BAD_MESSAGE_STATUSES = [400, 413, 422];

/** Slack's incoming webhooks, PagerDuty's events, and Standard Webhooks. */
@Injectable()
export class Webhooks {
  constructor(
    private readonly channels: Channels,
    private readonly vault: Vault,
  ) {}

  async send(delivery: DeliveryRow): Promise<'delivered'> {
    const { id, organizationId, channelId } = delivery;
    const channel = channelId ? await this.channels.find(organizationId, channelId) : null;
    if (!channel?.sealed) throw new Error('The channel is being deleted');
    const opened: unknown = JSON.parse(this.vault.open(channel.sealed, ['channel', channel.id]));
    const { url, signingSecret, routingKey } = ChannelSecret.parse(opened);

    const body = JSON.stringify(bodyOf(delivery, routingKey));
    const response = await callOut(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(signingSecret && signed(signingSecret, id, body)),
      },
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: Error) => {
      // Only the code: a message may quote the address, which is a secret.
      throw new Error(`No answer (${failureCode(error)})`);
    });
    await response.body?.cancel();
    if (response.ok) return 'delivered';
    if (response.status === 429) await this.channels.keepQuiet(channel.id, waitSeconds(response));
    const why = `Answered HTTP ${response.status}`;
    throw BAD_MESSAGE_STATUSES.includes(response.status) ? new Rejected(why) : new Error(why);
  }
}

/** `Retry-After` holds seconds, or a date. */
function waitSeconds({ headers }: Response): number {
  const asked = headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? USUAL_WAIT_SECONDS : Math.min(seconds, LONGEST_WAIT_SECONDS);
}

function bodyOf(delivery: DeliveryRow, routingKey: string | undefined): object {
  if (delivery.kind === 'slack') return slackPayload(delivery.message);
  return delivery.kind === 'pagerduty' ? pagerDutyEvent(delivery, routingKey) : payload(delivery);
}

function signed(secret: string, id: string, body: string): Record<string, string> {
  const now = new Date();
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
}

function payload({
  notification: { type, ...facts },
  message,
  organizationId,
  createdAt,
}: DeliveryRow): object {
  return { type, timestamp: createdAt.toISOString(), data: { organizationId, ...facts, message } };
}
