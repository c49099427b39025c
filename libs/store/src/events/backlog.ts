import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import { Database } from '../database/database.js';

/** How long the oldest piece of each kind of work has waited, in seconds. Zero if none waits. */
@Injectable()
export class Backlog {
  constructor(private readonly database: Database) {}

  jobs(): Promise<number> {
    return this.age(sql`SELECT min(created_at) FROM jobs WHERE open`);
  }

  /** What a storm's pause holds back is not late. */
  outbox(): Promise<number> {
    return this.age(sql`
      SELECT least(now(), min(greatest(at, to_timestamp((tempo #>> '{pause,until}')::float8 / 1000))))
      FROM outbox LEFT JOIN outbox_tempos USING (organization_id, "group")`);
  }

  deliveries(): Promise<number> {
    return this.age(sql`SELECT min(created_at) FROM deliveries WHERE status = 'pending'`);
  }

  async hasJobs(): Promise<boolean> {
    return (await this.database.row(sql`SELECT FROM jobs WHERE open LIMIT 1`)) !== undefined;
  }

  async hasMessages(): Promise<boolean> {
    const waiting = await this.database.row(sql`
      SELECT FROM outbox UNION ALL SELECT FROM deliveries WHERE status = 'pending' LIMIT 1`);
    return waiting !== undefined;
  }

  private async age(oldest: Sql): Promise<number> {
    const row = await this.database.row<{ seconds: number | null }>(
      sql`SELECT extract(epoch FROM now() - (${oldest}))::float8 AS seconds`,
    );
    return row?.seconds ?? 0;
  }
}
