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
    const only = andIf(id, () => sql`id = ${id}`);
    return this.database.rows(sql`
      SELECT id, organization_id AS "organizationId", resolution, "inMs" FROM (
        SELECT id, organization_id, 'app-deleted' AS resolution, 0 AS "inMs" FROM incidents
        WHERE open AND source <> 'check' AND app_id = ANY(ARRAY(
          SELECT app_id FROM incidents WHERE open ${only} EXCEPT SELECT id FROM apps))
        UNION ALL
        SELECT incidents.id, incidents.organization_id, 'expired', 0
        FROM alerts JOIN incidents ON incidents.id = incident_id
        WHERE NOT resolved AND NOT ${HEARD_LATELY} AND open
        UNION ALL
        SELECT incidents.id, incidents.organization_id, CASE WHEN runs THEN 'recovered' ELSE 'app-stopped' END,
          CASE WHEN runs THEN ${untilSteadyMs(sql`health_since`)} ELSE 0 END
        FROM incidents JOIN apps ON apps.id = incidents.app_id JOIN observations ON observations.app_id = apps.id,
          LATERAL (SELECT apps.state ->> 'state' = 'running') AS app (runs)
        WHERE open AND source = 'health' AND (NOT runs OR ${HEALTH} = 'healthy')
      ) AS ended
      WHERE true ${only} ORDER BY "inMs" LIMIT ${MOST_AT_ONCE}`);
  }
}
