import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { Health } from '#contracts';
import type { App } from '#domain';
import { Database } from '../database/database.js';
import { json, seconds } from '../database/fragments.js';

/** An observation that nobody has written or vouched for in this time reads as `unknown`. */
export const STALE_SECONDS = 30;

/** One row among the leaders' leases vouches for all observations, so that none is rewritten. */
const HEARTBEAT = sql`'observations-heartbeat'`;

/** The health to show, in a query that joins `observations`. */
export const HEALTH = sql`
  CASE WHEN observed_at > now() - ${seconds(STALE_SECONDS)}
    OR EXISTS (SELECT FROM duties WHERE name = ${HEARTBEAT} AND expires_at > now())
  THEN coalesce(health, 'unknown') ELSE 'unknown' END`;

export interface Observation {
  appId: string;
  health: Health;
  domains: string[];
}

/** An app's version, and its observation if it has one. */
export interface ObservedVersion {
  appId: string;
  version: number;
  health: Health | null;
  domains: string[] | null;
}

/**
 * What runtimes were last seen to show, so that reading an app's status asks no runtime. One monitor
 * serves all organizations, so these queries look across them.
 */
@Injectable()
export class Observations {
  constructor(private readonly database: Database) {}

  async record(observations: Observation[]): Promise<void> {
    if (observations.length === 0) return;
    await this.database.run(sql`
      INSERT INTO observations (app_id, organization_id, health, domains, observed_at)
      SELECT apps.id, apps.organization_id, seen.health, seen.domains, now()
      FROM jsonb_to_recordset(${json(observations)}) AS seen ("appId" text, health text, domains jsonb)
      JOIN apps ON apps.id = seen."appId"
      ORDER BY apps.id
      ON CONFLICT (app_id) DO UPDATE
      SET health = excluded.health, domains = excluded.domains, observed_at = excluded.observed_at,
        health_since = CASE observations.health WHEN excluded.health THEN observations.health_since ELSE now() END`);
    this.database.announce('observations');
  }

  /** Says that every observation still holds, however long ago it was written. */
  heartbeat(): Promise<void> {
    return this.database.run(sql`
      INSERT INTO duties (name, holder, expires_at)
      VALUES (${HEARTBEAT}, '', now() + ${seconds(STALE_SECONDS)})
      ON CONFLICT (name) DO UPDATE SET expires_at = excluded.expires_at`);
  }

  versions(): Promise<ObservedVersion[]> {
    return this.database.rows(sql`
      SELECT id AS "appId", version, health, domains FROM apps LEFT JOIN observations ON app_id = id`);
  }

  /** Those that have been deleted are left out. */
  apps(ids: string[]): Promise<(ObservedVersion & { app: App })[]> {
    return this.database.rows(sql`
      SELECT id AS "appId", version, health, domains, state AS app
      FROM apps LEFT JOIN observations ON app_id = id WHERE id = ANY(${ids}::text[])`);
  }
}
