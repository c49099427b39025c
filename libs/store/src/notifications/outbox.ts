import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { Notification } from '#contracts';
import { currentTrace } from '#telemetry';
import { Database } from '../database/database.js';
import { json } from '../database/fragments.js';
import { newId } from '../ids.js';

export interface OutboxEntry {
  organizationId: string;
  notification: Notification;
  trace: string | null;
  at: Date;
}

@Injectable()
export class Outbox {
  constructor(private readonly database: Database) {}

  async add(organizationId: string, notification: Notification): Promise<void> {
    await this.database.write(sql`
      INSERT INTO outbox (id, organization_id, notification, trace, at)
      VALUES (${newId('msg')}, ${organizationId}, ${json(notification)}, ${currentTrace()}, now())`);
    this.database.announce('outbox');
  }

  /** Notes that a connection was rate-limited, and notifies only after an hour without that. */
  addRateLimited(
    organizationId: string,
    notification: Extract<Notification, { type: 'connection.rate-limited' }>,
  ): Promise<void> {
    const { id } = notification.connection;
    return this.database.transaction(async () => {
      const first = await this.database.row(sql`
        INSERT INTO rate_limit_marks AS mark (connection_id, last_at) VALUES (${id}, now())
        ON CONFLICT (connection_id) DO UPDATE SET last_at = now()
        WHERE mark.last_at <= now() - interval '1 hour' RETURNING last_at`);
      if (first) return this.add(organizationId, notification);
      await this.database.run(
        sql`UPDATE rate_limit_marks SET last_at = now() WHERE connection_id = ${id}`,
      );
    });
  }

  /** Called in a transaction: if that fails, the entries are still there. */
  take(limit: number): Promise<OutboxEntry[]> {
    return this.database.rows(sql`
      DELETE FROM outbox
      WHERE id IN (SELECT id FROM outbox ORDER BY id LIMIT ${limit} FOR UPDATE SKIP LOCKED)
      RETURNING organization_id AS "organizationId", notification, trace, at`);
  }
}
