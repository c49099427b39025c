import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { Page, PageQuery, PlanStatus, PlanView, Refusal } from '#contracts';
import { type OpenPlan, outOfScope, type Scope } from '#domain';
import { appInScope, ENVIRONMENT_PATH } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { actorView, andIf, JOB_BRIEF, page } from '../database/fragments.js';
import type { Owned } from '../events/stream.js';
import { type PlanRow, planView } from './plan-view.js';

const ITS_APPS = sql`ARRAY(SELECT jsonb_object_keys(plans.state -> 'basis'))`;

const grantedIds = (kind: string): Sql =>
  sql`ARRAY(SELECT jsonb_array_elements_text(connections.state -> 'grant' -> ${kind}::text))`;

const IN_ITS_GRANT = appInScope({
  organizationId: sql`plans.organization_id`,
  grant: {
    projects: grantedIds('projects'),
    environments: grantedIds('environments'),
    apps: grantedIds('apps'),
  },
});

const REQUESTER = sql`(
  SELECT jsonb_build_object(
    'connection', connections.state,
    'maker', (
      SELECT jsonb_build_object('role', members.role, 'suspended', users.suspension IS NOT NULL)
      FROM members JOIN users ON users.id = members.user_id
      WHERE members.organization_id = plans.organization_id
        AND members.user_id = connections.state ->> 'createdBy'),
    'paused', (SELECT agents_pause IS NOT NULL FROM organizations WHERE id = plans.organization_id),
    'ungranted', ARRAY(
      SELECT apps.id FROM apps WHERE apps.id = ANY(${ITS_APPS}) AND (${IN_ITS_GRANT}) IS NOT TRUE))
  FROM connections WHERE connections.id = plans.connection_id AND plans.status = 'open')`;

@Injectable()
export class Plans {
  constructor(private readonly database: Database) {}

  async find(scope: Scope, id: string): Promise<PlanView | Refusal> {
    const [found] = await this.select(scope, sql`AND id = ${id}`);
    return found ?? outOfScope(scope, 'plan');
  }

  async list(scope: Scope, query: PageQuery & { status?: PlanStatus }): Promise<Page<PlanView>> {
    const found = await this.select(
      scope,
      sql`
        ${andIf(query.status, (status) => sql`status = ${status}`)}
        ${andIf(query.cursor, (id) => sql`id < ${id}`)}
        ORDER BY id DESC LIMIT ${query.limit + 1}`,
    );
    return page(found, query.limit, ({ id }) => id);
  }

  /** Makes others who ask for a plan in that environment wait until the transaction ends. */
  async openIn({ id, organizationId }: Owned): Promise<OpenPlan[]> {
    await this.database.lock(`plans:${id}`);
    return this.open(organizationId, sql`environment_id = ${id}`);
  }

  async openOf({ id, organizationId }: Owned): Promise<string[]> {
    return (await this.open(organizationId, sql`connection_id = ${id}`)).map((plan) => plan.id);
  }

  /** Those that are being applied, and whose latest step has ended. */
  due(): Promise<Owned[]> {
    return this.database.rows(sql`
      SELECT id, organization_id AS "organizationId" FROM plans
      WHERE status = 'applying'
        AND NOT EXISTS (SELECT FROM jobs WHERE jobs.id = plans.state #>> '{jobIds,-1}' AND open)`);
  }

  private open(organizationId: string, which: Sql): Promise<OpenPlan[]> {
    return this.database.rows(sql`
      SELECT id, connection_id AS "connectionId", ${ITS_APPS} AS "appIds" FROM plans
      WHERE organization_id = ${organizationId} AND status = 'open' AND ${which} ORDER BY id`);
  }

  /** An agent sees a plan only if it is granted every app in it. */
  private async select(scope: Scope, rest: Sql): Promise<PlanView[]> {
    const granted = sql`${ITS_APPS} <@ ARRAY(
      SELECT apps.id FROM apps WHERE apps.id = ANY(${ITS_APPS}) AND ${appInScope(scope)})`;
    const rows = await this.database.rows<PlanRow>(sql`
      SELECT state AS plan, ${actorView(`(plans.state -> 'requestedBy')`)} AS "requestedBy", (
        SELECT coalesce(jsonb_object_agg(apps.id, apps.state -> 'changeCount'), '{}')
        FROM apps WHERE apps.id = ANY(${ITS_APPS})
      ) AS counts, (
        SELECT coalesce(jsonb_agg(${JOB_BRIEF}), '[]')
        FROM jobs WHERE jobs.id = ANY(ARRAY(SELECT jsonb_array_elements_text(plans.state -> 'jobIds')))
      ) AS jobs, (
        SELECT ${ENVIRONMENT_PATH}
        FROM environments JOIN projects ON projects.id = project_id WHERE environments.id = plans.environment_id
      ) AS "environmentPath", ${scope.grant ? sql`NULL` : REQUESTER} AS requester
      FROM plans
      WHERE organization_id = ${scope.organizationId} ${andIf(scope.grant, () => granted)} ${rest}`);
    return rows.map((row) => planView(scope, row));
  }
}
