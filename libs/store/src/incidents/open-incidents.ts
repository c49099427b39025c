import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import { HARMLESS_SEVERITIES, type Incident, MAX_CHECKS_PER_APP } from '#domain';
import { Database } from '../database/database.js';
import { prepared } from '../database/prepared.js';
import { newIdAfter } from '../ids.js';

/** An app can have thousands of open incidents in a storm, and its latest say enough. */
const MOST_READ = 20;

const TELLING_ALERT = sql`source = 'alert'
  AND lower(coalesce(incidents.state #>> '{alert,severity}', '')) <> ALL(${HARMLESS_SEVERITIES}::text[])`;

/** What Belay's own decisions need to know of incidents. */
@Injectable()
export class OpenIncidents {
  constructor(private readonly database: Database) {}

  /**
   * Until the transaction ends, nobody else opens an incident in the organization. So incidents commit
   * in the order of their ids, and an agent that waits for one after another misses none.
   *
   * @returns what makes the ids of new ones
   */
  async lockOpening(organizationId: string): Promise<() => string> {
    await this.database.lock(`incidents:${organizationId}`);
    const last = await this.database.row<{ id: string }>(
      prepared(sql`
      SELECT id FROM incidents WHERE organization_id = ${organizationId} ORDER BY id DESC LIMIT 1`),
    );
    return () => newIdAfter('inc', last?.id);
  }

  /** How far each app has got. A deleted one is left out. */
  async positionsOf(appIds: string[]): Promise<Map<string, Incident['after']>> {
    const rows = await this.database.rows<{ id: string } & Incident['after']>(sql`
      SELECT id, version AS "appVersion", (state #> '{env,version}')::integer AS "envVersion"
      FROM apps WHERE id = ANY(${appIds}::text[])`);
    return new Map(rows.map(({ id, ...after }) => [id, after]));
  }

  async idOfCheck(checkId: string): Promise<string | undefined> {
    const row = await this.database.row<{ id: string }>(
      sql`SELECT id FROM incidents WHERE check_id = ${checkId} AND open`,
    );
    return row?.id;
  }

  ofChecks(appId: string): Promise<Incident[]> {
    return this.select(
      appId,
      sql`AND source = 'check' ORDER BY id DESC LIMIT ${MAX_CHECKS_PER_APP}`,
    );
  }

  /** Those whose alerts speak against the app, the latest first. */
  ofAlerts(appId: string): Promise<Incident[]> {
    return this.select(appId, sql`AND ${TELLING_ALERT} ORDER BY id DESC LIMIT ${MOST_READ}`);
  }

  /**
   * Those that tell of today's trouble: the escalated ones first, and then the oldest. Later ones are often
   * of single pods, and close while the trouble goes on.
   */
  current(appId: string): Promise<Incident[]> {
    return this.select(
      appId,
      sql`
        AND (escalated OR (source <> 'alert' OR ${TELLING_ALERT})
          AND (state ->> 'openedAt')::timestamptz > now() - interval '1 day')
        ORDER BY escalated DESC, id LIMIT ${MOST_READ}`,
    );
  }

  /** Those of the apps that have no other alert firing under their present spec than those of these incidents. */
  async withNoOtherAlert(appIds: string[], incidentIds: string[]): Promise<string[]> {
    if (appIds.length === 0) return [];
    const rows = await this.database.rows<{ id: string }>(
      prepared(sql`
      SELECT app_id AS id FROM timelines WHERE app_id = ANY((SELECT ${appIds}::text[])::text[]) AND NOT EXISTS (
        SELECT FROM incidents
        WHERE incidents.app_id = timelines.app_id AND open AND ${TELLING_ALERT} AND id <> ALL(${incidentIds}::text[])
          AND (incidents.state ->> 'failingSince')::timestamptz >= to_timestamp((timelines.state #> '{proof,since}')::float8 / 1000)
        OFFSET 0)`),
    );
    return rows.map(({ id }) => id);
  }

  /** How often a connection has paged people in the last hour. */
  async pagesBy(connectionId: string): Promise<number> {
    const row = await this.database.row<{ pages: number }>(sql`
      SELECT count(*)::integer AS pages FROM incidents
      WHERE paged_by = ${connectionId} AND paged_at > now() - interval '1 hour'`);
    return row?.pages ?? 0;
  }

  private async select(appId: string, rest: Sql): Promise<Incident[]> {
    const rows = await this.database.rows<{ state: Incident }>(
      prepared(sql`SELECT state FROM incidents WHERE app_id = ${appId} AND open ${rest}`),
    );
    return rows.map(({ state }) => state);
  }
}
