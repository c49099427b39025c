import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { AlertSourceView, Page, PageQuery } from '#contracts';
import type { AlertSourcePrincipal, Candidate } from '#domain';
import { APP_PATH, APPS_IN_PLACE } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { andIf } from '../database/fragments.js';
import { newestFirst } from '../database/pages.js';
import type { Owned } from '../events/stream.js';
import { AlertSourceRow } from './alert-source-row.js';
import { HEARD_LATELY } from './alerts.js';

export interface ReachedApp extends Candidate, Owned {
  /** Keyed HMACs of the addresses that it serves. */
  addresses: string[];
}

const CLUSTER = sql`apps.state #>> '{runtime,cluster}'`;

@Injectable()
export class AlertSources {
  constructor(private readonly database: Database) {}

  list(organizationId: string, query: PageQuery): Promise<Page<AlertSourceView>> {
    return newestFirst(
      this.database.table(AlertSourceRow),
      { organizationId },
      query,
      alertSourceView,
    );
  }

  find({ id, organizationId }: Owned): Promise<AlertSourceRow | null> {
    return this.database.table(AlertSourceRow).findOneBy({ id, organizationId });
  }

  async add(source: AlertSourceRow): Promise<void> {
    await this.database.table(AlertSourceRow).insert(source);
  }

  /** Those that name this environment, which stay as they are until the transaction ends. */
  naming({ id, organizationId }: Owned): Promise<{ name: string; environments: string[] }[]> {
    return this.database.rows(sql`
      SELECT name, environments FROM alert_sources
      WHERE organization_id = ${organizationId} AND environments ? ${id} ORDER BY id FOR UPDATE`);
  }

  forgetEnvironment({ id, organizationId }: Owned): Promise<void> {
    return this.database.run(sql`
      UPDATE alert_sources SET environments = environments - ${id}::text
      WHERE organization_id = ${organizationId} AND environments ? ${id}`);
  }

  /** Its alerts will not be heard of again, so their incidents expire at once. */
  async remove(id: string): Promise<void> {
    await this.database.table(AlertSourceRow).delete({ id });
    await this.database.run(sql`
      UPDATE alerts SET heard_at = heard_at - interval '1 day' WHERE source_id = ${id} AND ${HEARD_LATELY}`);
    this.database.announce('alert_sources');
  }

  /** Of the apps that a source may speak of, those that have one of these names or namespaces. */
  appsOf(
    { organizationId, source }: AlertSourcePrincipal,
    { refs, namespaces }: Record<'refs' | 'namespaces', string[]>,
  ): Promise<ReachedApp[]> {
    const names = refs.map((ref) => ref.slice(ref.lastIndexOf('/') + 1));
    return this.database.rows(sql`
      SELECT apps.id, apps.organization_id AS "organizationId", apps.name, ${APP_PATH} AS path,
        apps.state -> 'runtime' AS runtime, coalesce(timelines.addresses, '{}') AS addresses
      FROM ${APPS_IN_PLACE} LEFT JOIN timelines ON timelines.app_id = apps.id
      WHERE apps.organization_id = ${organizationId}
        ${andIf(source.environments ?? undefined, (ids) => sql`apps.environment_id = ANY(${ids}::text[])`)}
        ${andIf(source.cluster ?? undefined, (cluster) => sql`${CLUSTER} = ${cluster}`)}
        AND (${anyOf(sql`apps.id`, refs)} OR ${anyOf(sql`apps.name`, names)}
          OR ${anyOf(sql`apps.state #>> '{runtime,namespace}'`, namespaces)})
      ORDER BY apps.id`);
  }

  /** Whether any source may speak of this app. */
  async reach({ id }: Owned): Promise<boolean> {
    const source = await this.database.row(sql`
      SELECT FROM alert_sources JOIN apps USING (organization_id)
      WHERE apps.id = ${id} AND (environments IS NULL OR environments ? apps.environment_id)
        AND (cluster IS NULL OR cluster = ${CLUSTER}) LIMIT 1`);
    return source !== undefined;
  }
}

const anyOf = (column: Sql, values: string[]): Sql =>
  values.length > 0 ? sql`${column} = ANY(${values}::text[])` : sql`false`;

export function alertSourceView(row: AlertSourceRow): AlertSourceView {
  const { id, name, environments, cluster, hint, lastHeardAt, createdAt } = row;
  return {
    id,
    name,
    environments,
    cluster,
    hint,
    lastHeardAt: lastHeardAt?.toISOString() ?? null,
    createdAt: createdAt.toISOString(),
  };
}
