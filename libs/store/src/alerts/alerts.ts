import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { Page, UnmatchedAlert, UnmatchedQuery, WebhookAlert } from '#contracts';
import { alertKey, type KnownAlert } from '#domain';
import { Database } from '../database/database.js';
import { andIf, json, mapPage, page } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import type { Owned } from '../events/stream.js';
import { newId } from '../ids.js';

export type Unmatched = Omit<UnmatchedAlert, 'id' | 'status' | 'lastHeardAt'>;

export type HeardAlert = Omit<KnownAlert, 'expired'> & { unmatched?: Unmatched };

/** A sender repeats an alert that fires every few hours, and says nothing of one that is silenced. */
export const HEARD_LATELY = sql`alerts.heard_at > now() - interval '1 day'`;

/** Which alerts Belay has heard of, so that none opens a second incident. */
@Injectable()
export class Alerts {
  constructor(private readonly database: Database) {}

  /** By `alertKey`: these alerts, and under their fingerprints whatever still fires or began later. */
  async known(sourceId: string, alerts: WebhookAlert[]): Promise<Map<string, KnownAlert>> {
    const rows = await this.database.rows<Omit<KnownAlert, 'startsAt'> & { startsAt: Date }>(sql`
      SELECT fingerprint, starts_at AS "startsAt", resolved, incident_id AS "incidentId",
        EXISTS (SELECT FROM incidents WHERE id = incident_id AND state ->> 'resolution' = 'expired') AS expired
      FROM alerts
      WHERE source_id = ${sourceId} AND fingerprint = ANY(${alerts.map(({ fingerprint }) => fingerprint)}::text[])
        AND (NOT resolved OR starts_at >= ANY(${alerts.map(({ startsAt }) => startsAt)}::timestamptz[]))`);
    const known = rows.map((row) => ({ ...row, startsAt: row.startsAt.toISOString() }));
    return new Map(known.map((alert) => [alertKey(alert), alert]));
  }

  async save({ id: sourceId, organizationId }: Owned, alerts: HeardAlert[]): Promise<void> {
    // The source is locked first, as when it is deleted.
    await this.database.write(
      prepared(sql`UPDATE alert_sources SET last_heard_at = now() WHERE id = ${sourceId}`),
    );
    const rows = alerts.map((alert) => ({ ...alert, id: newId('alr') }));
    await this.database.write(
      prepared(sql`
      INSERT INTO alerts (id, fingerprint, starts_at, resolved, incident_id, unmatched, organization_id, source_id, heard_at)
      SELECT heard.*, ${organizationId}, ${sourceId}, now()
      FROM jsonb_to_recordset(${json(rows)}) AS heard (
        id text, fingerprint text, "startsAt" timestamptz, resolved boolean, "incidentId" text, unmatched jsonb)
      ON CONFLICT (source_id, fingerprint, starts_at) DO UPDATE
      SET resolved = excluded.resolved, incident_id = excluded.incident_id, heard_at = excluded.heard_at,
        unmatched = coalesce(excluded.unmatched, alerts.unmatched)`),
    );
  }

  /** Those of the last day. */
  async unmatched(
    organizationId: string,
    { status, limit, cursor }: UnmatchedQuery,
  ): Promise<Page<UnmatchedAlert>> {
    const rows = await this.database.rows<{
      id: string;
      resolved: boolean;
      unmatched: Unmatched;
      heardAt: Date;
    }>(sql`
      SELECT id, resolved, unmatched, heard_at AS "heardAt" FROM alerts
      WHERE organization_id = ${organizationId} AND incident_id IS NULL AND ${HEARD_LATELY}
        ${andIf(status, () => sql`resolved = ${status === 'resolved'}`)}
        ${andIf(cursor, (id) => sql`id < ${id}`)}
      ORDER BY id DESC LIMIT ${limit + 1}`);
    return mapPage(
      page(rows, limit, ({ id }) => id),
      ({ id, resolved, unmatched, heardAt }) => ({
        id,
        ...unmatched,
        status: resolved ? 'resolved' : 'firing',
        lastHeardAt: heardAt.toISOString(),
      }),
    );
  }

  forgetOld(): Promise<void> {
    return this.database.run(sql`
      DELETE FROM alerts WHERE heard_at < now() - interval '30 days'
        AND NOT EXISTS (SELECT FROM incidents WHERE incidents.id = incident_id AND open)`);
  }
}
