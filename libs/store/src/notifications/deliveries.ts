import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import {
  type DeliveryStatus,
  type DeliveryView,
  messageText,
  type Page,
  type PageQuery,
} from '#contracts';
import { Database } from '../database/database.js';
import { json, seconds } from '../database/fragments.js';
import { newestFirst } from '../database/pages.js';
import { ChannelRow, DeliveryRow } from './rows.js';

export interface DueDelivery {
  id: string;
  /** The mail server, or a channel's own address. */
  destination: string;
  overdueSeconds: number;
}

export type SentPage = Pick<DeliveryRow, 'id' | 'channelId' | 'recipient'> & { incidentId: string };

const IS_DUE = sql`
  deliveries.status = 'pending' AND deliveries.due_at <= now()
  AND NOT EXISTS (SELECT FROM deliveries AS earlier
    WHERE earlier.id = ANY(deliveries.follows) AND earlier.status = 'pending' AND earlier.topics <> '{}')
  AND NOT EXISTS (SELECT FROM channels WHERE channels.id = deliveries.channel_id AND quiet_until > now())`;

@Injectable()
export class Deliveries {
  constructor(private readonly database: Database) {}

  /** It follows what is still on its way to the same recipient about the same things. */
  async add(row: Omit<DeliveryRow, 'follows'>): Promise<void> {
    const { organizationId, kind, recipient, channelId, topics } = row;
    const earlier = await this.database.rows<{ id: string }>(sql`
      SELECT DISTINCT max(id) AS id FROM deliveries, unnest(topics) AS topic
      WHERE status = 'pending' AND organization_id = ${organizationId} AND kind = ${kind}
        AND recipient = ${recipient} AND (kind = 'email' OR channel_id = ${channelId})
        AND topic IN (SELECT unnest(${topics}::text[]))
      GROUP BY topic`);
    await this.database.table(DeliveryRow).insert({ ...row, follows: earlier.map(({ id }) => id) });
  }

  /** The pages that have gone to PagerDuty about one of these incidents alone. */
  pagesAbout(organizationId: string, incidentIds: string[]): Promise<SentPage[]> {
    return this.database.rows(sql`
      SELECT id, channel_id AS "channelId", recipient, topics[1] AS "incidentId" FROM deliveries
      WHERE kind = 'pagerduty' AND organization_id = ${organizationId} AND topics[1] = ANY(${incidentIds}::text[])
        AND notification ->> 'type' IN ('incident.opened', 'incident.escalated')
      ORDER BY id`);
  }

  async list(
    organizationId: string,
    query: PageQuery & { channel?: string },
  ): Promise<Page<DeliveryView>> {
    const where = query.channel ? { organizationId, channelId: query.channel } : { organizationId };
    const channels = await this.database.table(ChannelRow).findBy({ organizationId });
    return newestFirst(this.database.table(DeliveryRow), where, query, (row) =>
      deliveryView(
        row,
        channels.find(({ id }) => id === row.channelId),
      ),
    );
  }

  /** Without an organization, those of all. */
  pending(organizationId?: string): Promise<DeliveryRow[]> {
    return this.database
      .table(DeliveryRow)
      .findBy({ status: 'pending', ...(organizationId && { organizationId }) });
  }

  /** The oldest few for each destination, so that a long queue for one hides no other's. Slack takes one at a time. */
  due(limit: number, perDestination: number): Promise<DueDelivery[]> {
    return this.database.rows(sql`
      SELECT id, destination, extract(epoch FROM now() - due_at)::float8 AS "overdueSeconds"
      FROM (
        SELECT id, kind, due_at, destination, row_number() OVER (PARTITION BY destination ORDER BY due_at) AS place
        FROM deliveries, LATERAL (SELECT CASE kind WHEN 'email' THEN kind ELSE channel_id END) AS sent (destination)
        WHERE ${IS_DUE}
      ) AS due
      WHERE place <= CASE kind WHEN 'slack' THEN 1 ELSE ${perDestination}::integer END
      ORDER BY place, due_at LIMIT ${limit}`);
  }

  /** Putting off the next attempt is the lease: if this one's sender dies, that one goes ahead. */
  async claim(id: string, leaseSeconds: number): Promise<DeliveryRow | null> {
    const claimed = await this.database.row(sql`
      UPDATE deliveries SET attempts = attempts + 1, due_at = now() + ${seconds(leaseSeconds)}
      WHERE id = ${id} AND ${IS_DUE} RETURNING id`);
    return claimed ? this.database.table(DeliveryRow).findOneBy({ id }) : null;
  }

  /** Nothing waits for it any longer. */
  letOthersPass(id: string): Promise<void> {
    return this.database.run(sql`UPDATE deliveries SET topics = '{}' WHERE id = ${id}`);
  }

  /** The addresses that have a mail of the same notification, sent or on its way. */
  async mailedOf({ organizationId, notification, createdAt }: DeliveryRow): Promise<string[]> {
    const rows = await this.database.rows<{ recipient: string }>(sql`
      SELECT recipient FROM deliveries
      WHERE organization_id = ${organizationId} AND kind = 'email' AND created_at = ${createdAt}
        AND notification = ${json(notification)} AND NOT cancelled`);
    return rows.map(({ recipient }) => recipient);
  }

  postpone(id: string, delaySeconds: number, error: string): Promise<void> {
    return this.database.run(sql`
      UPDATE deliveries SET due_at = now() + ${seconds(delaySeconds)}, last_error = ${error}
      WHERE id = ${id} AND status = 'pending'`);
  }

  cancel(id: string, why: string): Promise<void> {
    return this.database.run(sql`
      UPDATE deliveries SET status = 'failed', cancelled = true, last_error = ${why}
      WHERE id = ${id} AND status = 'pending'`);
  }

  /** An attempt that was under way when its delivery was cancelled has the last word. */
  async end(id: string, status: DeliveryStatus, lastError: string | null = null): Promise<void> {
    const deliveredAt = status === 'delivered' ? new Date() : null;
    await this.database
      .table(DeliveryRow)
      .update({ id }, { status, lastError, deliveredAt, cancelled: false });
  }
}

function deliveryView(row: DeliveryRow, channel: ChannelRow | undefined): DeliveryView {
  const { id, channelId, kind, recipient, status, attempts, lastError, message } = row;
  return {
    id,
    channelId,
    channelName: channel?.name ?? row.deletedChannelName ?? null,
    kind,
    recipient,
    status,
    cancelled: row.cancelled ?? false,
    attempts,
    lastError,
    type: row.notification.type,
    subject: message.subject,
    text: messageText(message),
    createdAt: row.createdAt.toISOString(),
    deliveredAt: row.deliveredAt?.toISOString() ?? null,
  };
}
