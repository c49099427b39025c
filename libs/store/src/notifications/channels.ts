import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { ChannelView, Page, PageQuery } from '#contracts';
import { Database } from '../database/database.js';
import { mapPage, seconds } from '../database/fragments.js';
import { newestFirst } from '../database/pages.js';
import type { Owned } from '../events/stream.js';
import { ChannelRow, DeliveryRow } from './rows.js';

@Injectable()
export class Channels {
  constructor(private readonly database: Database) {}

  async list(organizationId: string, query: PageQuery): Promise<Page<ChannelView>> {
    const table = this.database.table(ChannelRow);
    const found = await newestFirst(table, { organizationId }, query, channelView);
    const failures = await this.failures(found.items.map(({ id }) => id));
    return mapPage(found, (channel) => ({ ...channel, failure: failures.get(channel.id) }));
  }

  /** Of those that are failing. Each of an e-mail channel's addresses can fail by itself. */
  async failures(ids: string[]): Promise<Map<string, ChannelView['failure']>> {
    const rows = await this.database.rows<{ id: string; error: string; since: Date }>(sql`
      SELECT channel_id AS id, (array_agg(last_error ORDER BY id DESC))[1] AS error, min(created_at) AS since
      FROM deliveries
      WHERE channel_id = ANY(${ids}::text[]) AND last_error IS NOT NULL AND NOT cancelled
        AND NOT EXISTS (SELECT FROM deliveries AS later
          WHERE later.channel_id = deliveries.channel_id AND later.id > deliveries.id
            AND later.status = 'delivered' AND (later.kind <> 'email' OR later.recipient = deliveries.recipient))
      GROUP BY channel_id`);
    return new Map(rows.map(({ id, error, since }) => [id, { error, since: since.toISOString() }]));
  }

  all(organizationId: string): Promise<ChannelRow[]> {
    return this.database
      .table(ChannelRow)
      .find({ where: { organizationId }, order: { id: 'ASC' } });
  }

  find(organizationId: string, id: string): Promise<ChannelRow | null> {
    return this.database.table(ChannelRow).findOneBy({ organizationId, id });
  }

  async add(channel: ChannelRow): Promise<void> {
    await this.database.table(ChannelRow).insert(channel);
  }

  async update({ id, organizationId }: Owned, changes: Partial<ChannelRow>): Promise<void> {
    await this.database.table(ChannelRow).update({ id }, changes);
    this.database.announce('recipients', organizationId);
  }

  /** Nothing is sent to it for so long. */
  keepQuiet(id: string, forSeconds: number): Promise<void> {
    return this.database.run(sql`
      UPDATE channels SET quiet_until = greatest(quiet_until, now() + ${seconds(forSeconds)}) WHERE id = ${id}`);
  }

  /** Its deliveries keep its name. */
  async remove({ id, organizationId, name }: ChannelRow): Promise<void> {
    await this.database.table(ChannelRow).delete({ id });
    await this.database.table(DeliveryRow).update({ channelId: id }, { deletedChannelName: name });
    this.database.announce('recipients', organizationId);
  }
}

export function channelView(row: ChannelRow): ChannelView {
  const { id, kind, name, events, to, host, createdAt } = row;
  return { id, kind, name, events, to, host, createdAt: createdAt.toISOString() };
}
