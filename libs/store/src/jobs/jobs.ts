import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { ActorView, FeedJob, JobFilter, JobView, Page, PageQuery, Refusal } from '#contracts';
import { type App, type Job, outOfScope, type Scope } from '#domain';
import { APP_PATH, appInScope, APPS_IN_PLACE } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { actorView, andIf, mapPage, page } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import { jobView } from './job-view.js';
import { appContains, jobContains } from './search.js';

interface Row {
  job: Job;
  actor: ActorView;
  position: number;
  appPath: string | null;
}

const matching = ({ kind, status, connection, actor }: JobFilter): Sql => sql`
  ${andIf(kind, () => sql`jobs.state ->> 'kind' = ${kind}`)}
  ${andIf(status, () => sql`jobs.state ->> 'status' = ${status}`)}
  ${andIf(connection, () => sql`jobs.state #>> '{actor,connection,id}' = ${connection}`)}
  ${andIf(
    actor,
    () =>
      sql`${actor} = coalesce(jobs.state #>> '{actor,connection,id}', jobs.state #>> '{actor,id}', jobs.state #>> '{actor,type}')`,
  )}`;

/** Deployment history. */
@Injectable()
export class Jobs {
  constructor(private readonly database: Database) {}

  async find(scope: Scope, id: string): Promise<JobView | Refusal> {
    const [row] = await this.select(scope, sql`AND jobs.id = ${id}`);
    return row ? jobView(scope, row.job, row.actor) : outOfScope(scope, 'deployment');
  }

  async ofApp(
    scope: Scope,
    appId: string,
    { limit, cursor, ...filter }: PageQuery & JobFilter,
  ): Promise<Page<JobView>> {
    const rows = await this.select(
      scope,
      sql`
        ${matching(filter)} ${andIf(filter.search, jobContains)}
        AND jobs.app_id = ${appId} ${andIf(cursor, (at) => sql`jobs.position < ${at}::bigint`)}
        ORDER BY jobs.position DESC LIMIT ${limit + 1}`,
    );
    const found = page(rows, limit, ({ position }) => String(position));
    return mapPage(found, ({ job, actor }) => jobView(scope, job, actor));
  }

  /** Belay's own jobs of that time, newest first. */
  async during(
    scope: Scope,
    appId: string,
    { since, until }: { since: Date; until?: Date },
    limit: number,
  ): Promise<JobView[]> {
    const rows = await this.select(
      scope,
      sql`
        AND jobs.app_id = ${appId} AND jobs.state #>> '{actor,type}' <> 'external'
        AND jobs.created_at >= ${since} ${andIf(until, (time) => sql`jobs.created_at <= ${time}`)}
        ORDER BY jobs.position DESC LIMIT ${limit}`,
    );
    return rows.map(({ job, actor }) => jobView(scope, job, actor));
  }

  /** Everybody's, oldest first, as the rules see them. */
  async since({ id, organizationId }: App, time: Date): Promise<Job[]> {
    const rest = sql`AND jobs.app_id = ${id} AND jobs.created_at >= ${time} ORDER BY jobs.position`;
    return (await this.select({ organizationId }, rest)).map(({ job }) => job);
  }

  async all(
    scope: Scope,
    { limit, cursor, ...filter }: PageQuery & JobFilter,
  ): Promise<Page<FeedJob>> {
    const query = jobsIn(
      scope,
      sql`
        ${matching(filter)}
        ${andIf(filter.search, (text) => sql`(${jobContains(text)} OR ${appContains(scope.organizationId, text)})`)}
        ${andIf(cursor, (id) => sql`jobs.id < ${id}`)}
        ORDER BY jobs.id DESC LIMIT ${limit + 1}`,
    );
    const found = page(await this.database.rows<Row>(query), limit, ({ job }) => job.id);
    return mapPage(found, ({ job, actor, appPath }) => ({
      ...jobView(scope, job, actor),
      appPath,
    }));
  }

  /** For those of one app, where one plan suits all values. */
  private select(scope: Scope, rest: Sql): Promise<Row[]> {
    return this.database.rows(prepared(jobsIn(scope, rest)));
  }
}

/** People can still read the jobs of a deleted app, the one that deleted it among them. */
function jobsIn(scope: Scope, rest: Sql): Sql {
  const granted = sql`EXISTS (SELECT FROM apps
    WHERE apps.id IN (jobs.app_id, jobs.state ->> 'parentId') AND ${appInScope(scope)})`;
  return sql`
    SELECT jobs.state AS job, jobs.position, ${actorView(`(jobs.state -> 'actor')`)} AS actor, (
      SELECT ${APP_PATH} FROM ${APPS_IN_PLACE} WHERE apps.id = jobs.app_id
    ) AS "appPath"
    FROM jobs
    WHERE jobs.organization_id = ${scope.organizationId} ${andIf(scope.grant, () => granted)}
    ${rest}`;
}
