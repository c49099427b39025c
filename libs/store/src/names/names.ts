import { Injectable } from '@nestjs/common';
import sql, { join, type Sql } from 'sql-template-tag';
import type { Named } from '#contracts';
import { APP_PATH, APPS_IN_PLACE, ENVIRONMENT_PATH, lastPathOf } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { agentName } from '../database/fragments.js';

const ENVIRONMENT_PATHS = sql`
  SELECT environments.id, environments.organization_id, ${ENVIRONMENT_PATH} AS name
  FROM environments JOIN projects ON projects.id = project_id`;

/** Each has the columns `id`, `organization_id`, `name` and `app_id`. */
const NAMED_THINGS: Sql[] = [
  sql`SELECT apps.id, apps.organization_id, ${APP_PATH} AS name, NULL AS app_id FROM ${APPS_IN_PLACE}`,
  sql`SELECT id, organization_id, name, NULL FROM projects`,
  sql`SELECT *, NULL FROM (${ENVIRONMENT_PATHS}) AS paths`,
  sql`SELECT id, organization_id, ${agentName(sql`state ->> 'agent'`, sql`state ->> 'name'`)}, NULL FROM connections`,
  sql`SELECT id, organization_id, name, NULL FROM users JOIN members ON user_id = id`,
  sql`SELECT id, organization_id, name, NULL FROM users JOIN removed_members ON user_id = id`,
  sql`SELECT id, organization_id, 'the invitation of ' || email, NULL FROM invitations`,
  sql`SELECT id, organization_id, coalesce(name, 'the key that ends in ' || hint), NULL FROM keys`,
  sql`SELECT id, organization_id, name, NULL FROM channels`,
  sql`SELECT id, organization_id, name, NULL FROM models`,
  sql`SELECT id, organization_id, name, NULL FROM alert_sources`,
  sql`SELECT id, organization_id, 'the adoption rule for ' || namespace, NULL FROM adoption_rules`,
  sql`SELECT id, organization_id, settings ->> 'name', app_id FROM checks`,
  sql`SELECT id, organization_id, 'a job', app_id FROM jobs`,
  // A job's change has the id of the job.
  sql`SELECT id, organization_id, 'a change', app_id FROM changes WHERE id IS DISTINCT FROM job_id`,
  sql`SELECT id, organization_id, 'an incident', app_id FROM incidents`,
  sql`SELECT plans.id, plans.organization_id, 'a plan for ' || paths.name, NULL
    FROM plans JOIN (${ENVIRONMENT_PATHS}) AS paths ON paths.id = environment_id`,
];

/** For people, who see all of their organization: no grant applies. */
@Injectable()
export class Names {
  constructor(private readonly database: Database) {}

  /** An id that names nothing in the organization is left out. */
  async of(organizationId: string, ids: string[]): Promise<Named[]> {
    return this.database.rows(sql`
      SELECT id, name, false AS deleted, app_id AS "appId" FROM (${join(NAMED_THINGS, ' UNION ALL ')}) AS things
      WHERE organization_id = ${organizationId} AND id = ANY(${ids})
      UNION ALL ${deletedApps(organizationId, ids)}`);
  }
}

const deletedApps = (organizationId: string, ids: string[]): Sql => sql`
  SELECT stream_id, ${lastPathOf(sql`created.stream_id`)}, true, NULL FROM events AS created
  WHERE stream_id = ANY(${ids}) AND version = 1 AND type = 'app.created'
    AND organization_id = ${organizationId} AND NOT EXISTS (SELECT FROM apps WHERE id = stream_id)`;
