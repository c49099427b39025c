import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type {
  ActorView,
  EnvChangeView,
  EnvVarsView,
  Page,
  PageQuery,
  VariableChanges,
} from '#contracts';
import { type App, isAmong, lockedNames, type Scope } from '#domain';
import { Database } from '../database/database.js';
import { actorView, andIf, page } from '../database/fragments.js';
import { noteFor } from '../jobs/job-view.js';

/** Recent changes. The caller has found the app within its scope. */
@Injectable()
export class EnvChanges {
  constructor(private readonly database: Database) {}

  async list(
    scope: Scope,
    app: Pick<App, 'id'>,
    { limit, cursor }: PageQuery,
  ): Promise<Page<EnvChangeView>> {
    const rows = await this.database.rows<{ entry: EnvChangeView; actor: ActorView }>(sql`
      SELECT entry, ${actorView(`(entry -> 'actor')`)} AS actor FROM env_changes
      WHERE app_id = ${app.id} AND organization_id = ${scope.organizationId}
        ${andIf(cursor, (version) => sql`env_version < ${version}::bigint`)}
      ORDER BY env_version DESC LIMIT ${limit + 1}`);
    const entries = rows.map(({ entry: { note, ...entry }, actor }) => ({
      ...entry,
      actor,
      ...noteFor(scope, note),
    }));
    return page(entries, limit, ({ envVersion }) => String(envVersion));
  }

  toUndo(
    { id, organizationId }: App,
    envVersion: number,
  ): Promise<{ before: VariableChanges; touchedSince: string[] } | undefined> {
    return this.database.row(sql`
      SELECT before, ARRAY(
        SELECT DISTINCT jsonb_object_keys(later.before) FROM env_changes AS later
        WHERE later.app_id = ${id} AND later.env_version > ${envVersion}
      ) AS "touchedSince"
      FROM env_changes
      WHERE app_id = ${id} AND organization_id = ${organizationId} AND env_version = ${envVersion}`);
  }
}

export function envVarsView(app: App, parent: App | undefined): EnvVarsView {
  const { env, workload } = app;
  const locked = lockedNames(app, parent);
  const own = Object.entries(env.variables).map(([name, { database }]) => ({
    name,
    source: database === undefined ? ('app' as const) : ('database' as const),
    database,
  }));
  const supplied = Object.entries(workload?.facts.supplied ?? {})
    .filter(([name]) => !Object.hasOwn(env.variables, name))
    .map(([name, from]) => ({ name, source: 'cluster' as const, from }));
  const fromConfigMaps = Object.entries(workload?.facts.configured ?? {})
    .filter(([name]) => ![...own, ...supplied].some((item) => item.name === name))
    .map(([name, map]) => ({ name, from: `ConfigMap ${map}`, plain: env.plain.includes(name) }));
  return {
    ...(fromConfigMaps.length > 0 && { fromConfigMaps }),
    items: [...own, ...supplied]
      .sort((one, other) => (one.name < other.name ? -1 : 1))
      .map((item) => ({
        ...item,
        plain: env.plain.includes(item.name),
        locked: isAmong(locked, item.name),
      })),
    lockedNames: locked,
    envVersion: env.version,
  };
}
