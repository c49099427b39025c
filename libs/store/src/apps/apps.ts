import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type {
  ActorView,
  AppStatus,
  AppSummary,
  AppView,
  Grant,
  Health,
  Page,
  PageQuery,
  Refusal,
} from '#contracts';
import {
  ambiguous,
  type App,
  outdatedProcess,
  outOfScope,
  runtimeFor,
  type Scope,
  termsOf,
  unfitActions,
} from '#domain';
import { Database } from '../database/database.js';
import { actorView, andIf, json, page } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import { together } from '../database/together.js';
import { jobView } from '../jobs/job-view.js';
import { HEALTH } from './observations.js';
import { APP_PATH, appInScope, APPS_IN_PLACE, type SqlScope } from './scope.js';

/** An app, with where it stands and what its runtime last showed. */
export interface FoundApp {
  app: App;
  path: string;
  protected: boolean;
  health: Health;
  observedDomains: string[];
  jobActor: ActorView | null;
}

export interface AppFilter {
  projectId?: string;
  environmentId?: string;
  /** Part of the path, in either case. */
  search?: string;
  /** Only apps that should run, and are down or degraded. */
  unwell?: boolean;
  state?: AppStatus;
  health?: Health;
  /** Only these. */
  ids?: string[];
  /** Only this app's previews. */
  parentId?: string;
  /** Only apps that were changed outside Belay. */
  drifted?: boolean;
}

interface Lookup extends Grant {
  organizationId: string;
  ref: string;
  name: string;
}

const MAX_CANDIDATES = sql`10`;

@Injectable()
export class Apps {
  private readonly agentsLookup = together((lookups: readonly Lookup[]) => this.lookUp(lookups));

  constructor(private readonly database: Database) {}

  /** By id, by path, or by a name that is unique within the scope. */
  async find(scope: Scope, ref: string): Promise<FoundApp | Refusal> {
    const { organizationId, grant } = scope;
    const name = ref.slice(ref.lastIndexOf('/') + 1);
    const found = await (grant && !this.database.inTransaction
      ? this.agentsLookup({ organizationId, ...grant, ref, name })
      : this.database.rows<FoundApp>(prepared(candidates(scope, ref, name))));
    const one = found.length === 1 ? found[0] : found.find(({ app }) => app.id === ref);
    if (one) return one;
    if (found.length === 0) return outOfScope(scope, 'app');
    return ambiguous(found.map(({ path }) => path).sort());
  }

  async list(scope: Scope, query: PageQuery & AppFilter): Promise<Page<FoundApp>> {
    const filter = sql`
        ${andIf(query.projectId, (id) => sql`apps.project_id = ${id}`)}
        ${andIf(query.environmentId, (id) => sql`apps.environment_id = ${id}`)}
        ${andIf(query.search, (text) => sql`strpos(lower(${APP_PATH}), lower(${text})) > 0`)}
        ${andIf(query.unwell || undefined, () => sql`apps.state ->> 'state' = 'running' AND ${HEALTH} IN ('down', 'degraded')`)}
        ${andIf(query.state, (state) => sql`apps.state ->> 'state' = ${state}`)}
        ${andIf(query.health, (health) => sql`${HEALTH} = ${health}`)}
        ${andIf(query.ids, (ids) => sql`apps.id = ANY(${ids}::text[])`)}
        ${andIf(query.parentId, (id) => sql`apps.parent_id = ${id}`)}
        ${andIf(
          query.drifted || undefined,
          () => sql`(apps.state -> 'externalChanges' <> '[]' OR EXISTS (
          SELECT FROM changes WHERE changes.app_id = apps.id AND changes.kind = 'outside' AND apps.state -> 'workload' IS NOT NULL))`,
        )}
        ${andIf(query.cursor, (id) => sql`apps.id < ${id}`)}
        ORDER BY apps.id DESC LIMIT ${query.limit + 1}`;
    const found = await this.database.rows<FoundApp>(select(scope, filter));
    return page(found, query.limit, ({ app }) => app.id);
  }

  /** The app that this one is a preview of. */
  async parentOf({ preview, organizationId }: App): Promise<App | undefined> {
    if (!preview) return undefined;
    const parent = await this.database.row<{ state: App }>(sql`
      SELECT state FROM apps WHERE id = ${preview.parentId} AND organization_id = ${organizationId}`);
    return parent?.state;
  }

  async namesIn(environmentId: string): Promise<string[]> {
    const rows = await this.database.rows<{ name: string }>(sql`
      SELECT name FROM apps WHERE environment_id = ${environmentId}`);
    return rows.map(({ name }) => name);
  }

  /** Keeps the answer true until the transaction ends. */
  async isNameFree(environmentId: string, name: string): Promise<boolean> {
    await this.database.lock(`names:${environmentId}`);
    const taken = await this.database.row(sql`
      SELECT FROM apps WHERE environment_id = ${environmentId} AND name = ${name}`);
    return !taken;
  }

  /** Each within its own grant. */
  private async lookUp(lookups: readonly Lookup[]): Promise<FoundApp[][]> {
    const scope = {
      organizationId: sql`asked."organizationId"`,
      grant: {
        projects: sql`asked.projects`,
        environments: sql`asked.environments`,
        apps: sql`asked.apps`,
      },
    };
    const rows = await this.database.rows<FoundApp & { place: number }>(
      prepared(sql`
      SELECT asked.ordinality::integer - 1 AS place, found.*
      FROM ROWS FROM (jsonb_to_recordset(${json(lookups)}) AS (
        "organizationId" text, projects text[], environments text[], apps text[], ref text, name text
      )) WITH ORDINALITY AS asked,
      LATERAL (${candidates(scope, sql`asked.ref`, sql`asked.name`)}) AS found`),
    );
    const found = lookups.map((): FoundApp[] => []);
    for (const { place, ...app } of rows) found[place]?.push(app);
    return found;
  }
}

/** @param name the last segment of `ref` */
const candidates = (scope: SqlScope, ref: string | Sql, name: string | Sql): Sql =>
  select(
    scope,
    sql`
    AND (apps.id = ${ref} OR apps.name = ${name}) AND ${ref} IN (apps.id, apps.name, ${APP_PATH})
    LIMIT ${MAX_CANDIDATES}`,
  );

function select(scope: SqlScope, rest: Sql): Sql {
  return sql`
      SELECT apps.state AS app, ${APP_PATH} AS path, environments.protected,
        ${HEALTH} AS health,
        coalesce(observations.domains, '[]') AS "observedDomains",
        ${actorView(`(apps.state #> '{job,actor}')`)} AS "jobActor"
      FROM ${APPS_IN_PLACE}
      LEFT JOIN observations ON observations.app_id = apps.id
      WHERE ${appInScope(scope)} ${rest}`;
}

export function appSummary(scope: Scope, found: FoundApp): AppSummary {
  const { app, path, health, jobActor } = found;
  const { id, name, projectId, environmentId, state, held, release, preview, env } = app;
  return {
    id,
    name,
    path,
    projectId,
    environmentId,
    state,
    held,
    health,
    gone: app.workload?.lost || undefined,
    readOnly: app.workload?.facts.lacking && true,
    version: release?.version ?? null,
    artifact: release?.artifact ?? null,
    preview: preview
      ? { parentId: preview.parentId, expiresAt: preview.expiresAt, address: preview.address }
      : null,
    protected: found.protected,
    envVersion: env.version,
    hasEnv: Object.keys(env.variables).length > 0,
    domains: [...new Set([...found.observedDomains, ...app.domains])],
    job: app.job && jobActor && jobView(scope, app.job, jobActor),
    billing: app.billing && termsOf(app.billing),
  };
}

export const appView = (scope: Scope, found: FoundApp): AppView => ({
  ...appSummary(scope, found),
  runtime: runtimeFor(scope, found.app.runtime),
  outdated: outdatedProcess(scope, found.app),
  dependsOn: found.app.dependsOn,
  unfitFor: unfitActions(found.app),
  createdAt: found.app.createdAt,
  lastExtension: found.app.lastExtension,
});
