import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import { type CheckSettings, type CheckView, notFound, type Refusal } from '#contracts';
import { type Scope, type Tally, UNTRIED } from '#domain';
import { Database } from '../database/database.js';
import { andIf, json } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import type { Owned } from '../events/stream.js';
import { rowInScope, settingsFor } from './scope.js';

export interface StoredCheck {
  id: string;
  organizationId: string;
  appId: string;
  settings: CheckSettings;
  /** The whole check as a person gave it, with its secrets. */
  sealed: string;
  tally: Tally;
}

export const CHECK_COLUMNS = sql`
  checks.id, checks.organization_id AS "organizationId", app_id AS "appId", settings, sealed, tally`;

export const INTERVAL = sql`make_interval(secs => (settings ->> 'intervalSeconds')::int)`;

/** The last reading no longer counts once two runs, and the longest that one can take, are missed. */
const SHOWN_TALLY = sql`
  CASE WHEN (tally ->> 'checkedAt')::timestamptz < now() - 2 * ${INTERVAL} - interval '1 minute'
  THEN tally || '{"status": "unknown", "detail": "It has not run lately."}' ELSE tally END`;

@Injectable()
export class Checks {
  constructor(private readonly database: Database) {}

  async find(scope: Scope, id: string): Promise<CheckView | Refusal> {
    const [check] = await this.select(scope, sql`AND id = ${id}`);
    return check ?? notFound('check');
  }

  /** An app has few, so they come whole. */
  ofApp(scope: Scope, appId: string): Promise<CheckView[]> {
    return this.select(scope, sql`AND app_id = ${appId} ORDER BY id DESC`);
  }

  /** With their secrets, to run them. */
  stored({ id, organizationId }: Owned): Promise<StoredCheck[]> {
    return this.database.rows(sql`
      SELECT ${CHECK_COLUMNS} FROM checks WHERE app_id = ${id} AND organization_id = ${organizationId}`);
  }

  /** How many there are, and how many of them cannot tell how their app is. */
  async count(scope: Scope, appId?: string): Promise<{ total: number; unknown: number }> {
    const counts = await this.database.row<{ total: number; unknown: number }>(sql`
      SELECT count(*)::int AS total,
        count(*) FILTER (WHERE ${SHOWN_TALLY} ->> 'status' = 'unknown')::int AS unknown
      FROM checks
      WHERE ${rowInScope('checks', scope)} ${andIf(appId, (id) => sql`app_id = ${id}`)}`);
    return counts ?? { total: 0, unknown: 0 };
  }

  /** Since when each of an app's failing checks has failed, and whether that has opened an incident. */
  async failing(appId: string): Promise<{ since: number; confirmed: boolean }[]> {
    const rows = await this.database.rows<{ since: string; confirmed: boolean }>(
      prepared(sql`
      SELECT coalesce(incidents.state, tally) ->> 'failingSince' AS since, incidents.id IS NOT NULL AS confirmed
      FROM checks LEFT JOIN incidents ON check_id = checks.id AND open
      WHERE checks.app_id = ${appId} AND coalesce(incidents.state, tally) ->> 'failingSince' IS NOT NULL`),
    );
    return rows.map(({ since, confirmed }) => ({ since: Date.parse(since), confirmed }));
  }

  /** Until the transaction ends. It stands for the check's incidents too. */
  lock(organizationId: string, id: string): Promise<StoredCheck | undefined> {
    return this.database.row(sql`
      SELECT ${CHECK_COLUMNS} FROM checks
      WHERE id = ${id} AND organization_id = ${organizationId} FOR UPDATE`);
  }

  /** A changed check starts its count afresh. */
  async save({
    id,
    organizationId,
    appId,
    settings,
    sealed,
  }: Omit<StoredCheck, 'tally'>): Promise<void> {
    await this.database.run(sql`
      INSERT INTO checks (id, organization_id, app_id, settings, sealed, tally)
      VALUES (${id}, ${organizationId}, ${appId}, ${json(settings)}, ${sealed}, ${json(UNTRIED)})
      ON CONFLICT (id) DO UPDATE
      SET settings = excluded.settings, sealed = excluded.sealed, tally = excluded.tally,
        began_at = excluded.began_at, free_at = excluded.free_at`);
    this.database.announce('checks', id);
  }

  async delete(id: string): Promise<void> {
    await this.database.run(sql`DELETE FROM checks WHERE id = ${id}`);
    this.database.announce('checks', id);
  }

  private async select(scope: Scope, rest: Sql): Promise<CheckView[]> {
    const rows = await this.database.rows<Pick<StoredCheck, 'id' | 'appId' | 'settings' | 'tally'>>(
      prepared(sql`
      SELECT id, app_id AS "appId", settings, ${SHOWN_TALLY} AS tally
      FROM checks WHERE ${rowInScope('checks', scope)} ${rest}`),
    );
    return rows.map(({ id, appId, settings, tally: { status, detail, checkedAt } }) => ({
      id,
      appId,
      ...settingsFor(scope, settings),
      status,
      detail,
      checkedAt,
    }));
  }
}
