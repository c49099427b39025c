import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { Notification, NotificationOf } from '#contracts';
import { type Group, groupOf, GROUPS, type Tempo } from '#domain';
import { currentTrace } from '#telemetry';
import { Database } from '../database/database.js';
import { json } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import { newId } from '../ids.js';

export interface OutboxEntry {
  organizationId: string;
  notification: Notification;
  trace: string | null;
  at: Date;
}

export interface WaitingGroup {
  organizationId: string;
  group: Group;
  count: number;
  /** When the oldest came, in epoch milliseconds. */
  since: number;
  tempo: Tempo;
}

const MOST_GATHERED = 20_000;

@Injectable()
export class Outbox {
  constructor(private readonly database: Database) {}

  async add(organizationId: string, ...notifications: Notification[]): Promise<void> {
    if (notifications.length === 0) return;
    const rows = notifications.map((notification) => ({
      id: newId('msg'),
      notification,
      group: groupOf(notification),
    }));
    await this.database.write(
      prepared(sql`
      INSERT INTO outbox (id, notification, "group", organization_id, trace, at)
      SELECT entry.*, ${organizationId}, ${currentTrace()}, now()
      FROM jsonb_to_recordset(${json(rows)}) AS entry (id text, notification jsonb, "group" text)`),
    );
    this.database.announce('outbox');
  }

  /** Notes that a connection was rate-limited, and notifies only after an hour without that. */
  addRateLimited(
    organizationId: string,
    notification: NotificationOf<'connection.rate-limited'>,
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

  /**
   * Whether this transaction may take entries. Only one at a time does, which keeps them in order.
   * If it fails, what it took is still there.
   */
  async lock(): Promise<boolean> {
    const row = await this.database.row<{ locked: boolean }>(
      sql`SELECT pg_try_advisory_xact_lock(hashtextextended('outbox', 0)) AS locked`,
    );
    return row?.locked ?? false;
  }

  /** Those that wait for nothing. */
  takeUngrouped(limit: number): Promise<OutboxEntry[]> {
    return this.take(sql`"group" IS NULL`, limit);
  }

  /** What waits in a group and is about this incident. */
  takeAbout(incidentId: string): Promise<OutboxEntry[]> {
    return this.take(
      sql`"group" = 'incidents' AND notification #>> '{incident,id}' = ${incidentId}`,
    );
  }

  /** Those in a pause are left out, so that a storm's thousands are not counted again and again. */
  groups(): Promise<WaitingGroup[]> {
    return this.database.rows(sql`
      SELECT organizations.id AS "organizationId", groups.name AS "group", count, since,
        coalesce(tempo, '{"sent": []}') AS tempo
      FROM organizations CROSS JOIN unnest(${GROUPS}::text[]) AS groups (name)
      LEFT JOIN outbox_tempos ON organization_id = organizations.id AND "group" = groups.name,
      LATERAL (
        SELECT count(*)::integer, extract(epoch FROM min(at))::float8 * 1000 AS since FROM outbox
        WHERE outbox.organization_id = organizations.id AND outbox."group" = groups.name
          AND coalesce((tempo #>> '{pause,until}')::float8, 0) <= ${Date.now()}
      ) AS waiting
      WHERE count > 0`);
  }

  async takeGroup(
    { organizationId, group, count }: WaitingGroup,
    tempo: Tempo,
  ): Promise<OutboxEntry[]> {
    await this.database.run(sql`
      INSERT INTO outbox_tempos (organization_id, "group", tempo) VALUES (${organizationId}, ${group}, ${json(tempo)})
      ON CONFLICT (organization_id, "group") DO UPDATE SET tempo = excluded.tempo`);
    return this.take(
      sql`organization_id = ${organizationId} AND "group" = ${group}`,
      Math.min(count, MOST_GATHERED),
    );
  }

  /** Oldest first. */
  private take(which: Sql, limit: number | null = null): Promise<OutboxEntry[]> {
    return this.database.rows(sql`
      WITH taken AS (
        DELETE FROM outbox WHERE id IN (SELECT id FROM outbox WHERE ${which} ORDER BY position LIMIT ${limit})
        RETURNING *)
      SELECT organization_id AS "organizationId", notification, trace, at FROM taken ORDER BY position`);
  }
}
