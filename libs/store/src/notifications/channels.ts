import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { ChannelView, Page, PageQuery } from '#contracts';
import { Database } from '../database/database.js';
import { seconds } from '../database/fragments.js';
import { newestFirst } from '../database/pages.js';
import { ChannelRow } from './rows.js';

@Injectable()
export class Channels {
  constructor(private readonly database: Database) {}

  list(organizationId: string, query: PageQuery): Promise<Page<ChannelView>> {
    return newestFirst(this.database.table(ChannelRow), { organizationId }, query, channelView);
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

  async update(id: string, changes: Partial<ChannelRow>): Promise<void> {
    await this.database.table(ChannelRow).update({ id }, changes);
  }

  /** Nothing is sent to it for so long. */
  keepQuiet(id: string, forSeconds: number): Promise<void> {
    return this.database.run(sql`
      UPDATE channels SET quiet_until = greatest(quiet_until, now() + ${seconds(forSeconds)}) WHERE id = ${id}`);
  }

  async remove(id: string): Promise<void> {
    await this.database.table(ChannelRow).delete({ id });
  }
}

export function channelView(row: ChannelRow): ChannelView {
  const { id, kind, name, events, to, host, createdAt } = row;
  return { id, kind, name, events, to, host, createdAt: createdAt.toISOString() };
}
