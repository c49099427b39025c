import { messageBlocks } from '#contracts';
import { clipped } from '#domain';
import type { DeliveryRow } from '#store';

const SUMMARY_CHARACTERS = 1024;
/** An event may have 512 KB, and a character takes six bytes of JSON at most. */
const DETAIL_CHARACTERS = 50_000;

const SEVERITIES: Partial<Record<DeliveryRow['notification']['type'], string>> = {
  'incident.escalated': 'critical',
  'channel.test': 'info',
};

/** For the Events API v2. A page's key is its delivery's id, so a second attempt pages nobody again. */
export function pagerDutyEvent(delivery: DeliveryRow, routingKey: string | undefined): object {
  const { id, resolves, notification, message, createdAt } = delivery;
  if (resolves) return { routing_key: routingKey, event_action: 'resolve', dedup_key: resolves };
  const { subject, link } = message;
  return {
    routing_key: routingKey,
    event_action: 'trigger',
    dedup_key: id,
    payload: {
      summary: clipped(subject, SUMMARY_CHARACTERS),
      source: new URL(link.url).host,
      severity: SEVERITIES[notification.type] ?? 'error',
      timestamp: createdAt.toISOString(),
      class: notification.type,
      custom_details: { message: clipped(messageBlocks(message).join('\n\n'), DETAIL_CHARACTERS) },
    },
    client: 'Belay',
    client_url: link.url,
    links: [{ href: link.url, text: link.label }],
  };
}
