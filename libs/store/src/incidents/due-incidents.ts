import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { Resolution } from '#contracts';
import { HEARD_LATELY } from '../alerts/alerts.js';
import { HEALTH } from '../apps/observations.js';
import { Database } from '../database/database.js';
import { andIf } from '../database/fragments.js';
import type { Due } from '../events/stream.js';

/** An app that crashes again and again is up for a moment each time, and that is all one incident. */
const untilSteadyMs = (since: Sql): Sql =>
  sql`extract(epoch FROM ${since} + interval '10 seconds' - now())::float8 * 1000`;

/** A stopped app is down too, which counts only from when it was started. */
const DOWN_SINCE = sql`greatest(health_since,
  CASE WHEN apps.state #>> '{job,from}' <> 'running' THEN (apps.state #>> '{job,createdAt}')::timestamptz END)`;

const MOST_AT_ONCE = 200;

/** Apps that are down while they should run, and have no incident for that. */
@Injectable()
export class DownApps {
  constructor(private readonly database: Database) {}

  /** One whose incident a person has closed gets no other until its health has changed. */
  due(appId?: string): Promise<(Due & { since: Date })[]> {
    return this.database.rows(sql`
      SELECT apps.id, apps.organization_id AS "organizationId", ${DOWN_SINCE} AS since, ${untilSteadyMs(DOWN_SINCE)} AS "inMs"
      FROM observations JOIN apps ON apps.id = app_id JOIN environments ON environments.id = environment_id
      WHERE health = 'down' AND health_incidents AND parent_id IS NULL
        AND ${HEALTH} = 'down' AND apps.state ->> 'state' = 'running'
        AND NOT EXISTS (SELECT FROM jobs WHERE jobs.app_id = apps.id AND open)
        AND NOT EXISTS (SELECT FROM incidents WHERE incidents.app_id = apps.id AND source = 'health'
          AND (open OR state ->> 'resolution' = 'closed' AND (state ->> 'resolvedAt')::timestamptz >= ${DOWN_SINCE}))
        ${andIf(appId, (id) => sql`apps.id = ${id}`)}
      ORDER BY health_since LIMIT ${MOST_AT_ONCE}`);
  }
}

/** Open incidents that are over, though no check and no alert will say so. */
@Injectable()
export class EndedIncidents {
  constructor(private readonly database: Database) {}

  due(id?: string): Promise<(Due & { resolution: Resolution })[]> {
    return this.database.rows(sql`
      SELECT incidents.id, incidents.organization_id AS "organizationId", resolution,
        CASE resolution WHEN 'recovered' THEN ${untilSteadyMs(sql`health_since`)} ELSE 0 END AS "inMs"
      FROM incidents LEFT JOIN apps ON apps.id = incidents.app_id
      LEFT JOIN observations ON observations.app_id = incidents.app_id,
      LATERAL (SELECT CASE
        WHEN apps.id IS NULL THEN 'app-deleted'
        WHEN source = 'alert' THEN CASE
          WHEN NOT EXISTS (SELECT FROM alerts WHERE incident_id = incidents.id AND ${HEARD_LATELY}) THEN 'expired' END
        WHEN source = 'health' THEN CASE
          WHEN apps.state ->> 'state' <> 'running' THEN 'app-stopped'
          WHEN ${HEALTH} = 'healthy' THEN 'recovered' END
      END) AS ending (resolution)
      WHERE open AND source <> 'check' AND resolution IS NOT NULL ${andIf(id, () => sql`incidents.id = ${id}`)}
      ORDER BY "inMs" LIMIT ${MOST_AT_ONCE}`);
  }
}
