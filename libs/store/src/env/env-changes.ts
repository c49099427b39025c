import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { ActorView, EnvChangeView, EnvVarsView, Page, PageQuery } from '#contracts';
import {
  type App,
  EnvHistory,
  isAmong,
  lockedNames,
  type PastEnvChange,
  type Scope,
  versionsIn,
} from '#domain';
import { Database } from '../database/database.js';
import { actorView, andIf, mapPage, page } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import { noteFor } from '../jobs/job-view.js';

type Entry = PastEnvChange & Omit<EnvChangeView, 'status' | 'actor'> & { actor: ActorView };

/** Recent changes. The caller has found the app within its scope. */
@Injectable()
export class EnvChanges {
  constructor(private readonly database: Database) {}

  async list(
    scope: Scope,
    app: Pick<App, 'id'>,
    { limit, cursor }: PageQuery,
  ): Promise<Page<EnvChangeView>> {
    const select = (rest: Sql): Promise<Entry[]> => this.select(scope.organizationId, app.id, rest);
    const entries = await select(sql`
      ${andIf(cursor, (version) => sql`env_version < ${version}::bigint`)}
      ORDER BY env_version DESC LIMIT ${limit + 1}`);
    const later = cursor
      ? await select(sql`AND env_version >= ${cursor}::bigint ORDER BY env_version`)
      : [];
    const history = new EnvHistory([...entries.toReversed(), ...later]);
    const found = page(entries, limit, ({ envVersion }) => String(envVersion));
    return mapPage(found, (entry) => {
      const { before: _before, restored: _restored, undoesByName, note, ...shown } = entry;
      return {
        ...shown,
        status: history.statusOf(entry),
        undoesAll: undoesByName && versionsIn(undoesByName),
        ...noteFor(scope, note),
      };
    });
  }

  /** From that version on, or from that time. */
  async history({ id, organizationId }: App, from: number | Date): Promise<EnvHistory> {
    const first =
      from instanceof Date
        ? sql`(SELECT min(env_version) FROM env_changes
            WHERE app_id = ${id} AND (entry ->> 'at')::timestamptz >= ${from})`
        : from;
    const rest = sql`AND env_version >= ${first} ORDER BY env_version`;
    return new EnvHistory(await this.select(organizationId, id, rest));
  }

  private async select(organizationId: string, appId: string, rest: Sql): Promise<Entry[]> {
    const rows = await this.database.rows<Pick<Entry, 'before' | 'actor'> & { entry: Entry }>(
      prepared(sql`
      SELECT entry, before, ${actorView(`(entry -> 'actor')`)} AS actor FROM env_changes
      WHERE app_id = ${appId} AND organization_id = ${organizationId} ${rest}`),
    );
    return rows.map(({ entry, ...columns }) => ({ ...entry, ...columns }));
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
