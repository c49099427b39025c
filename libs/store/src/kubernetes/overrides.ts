import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { ActorView, JobBrief, Page, PageQuery, Source } from '#contracts';
import type { Place, Scope } from '#domain';
import { APP_PATH, appInScope, APPS_IN_PLACE } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { actorView, andIf, JOB_BRIEF, json, page } from '../database/fragments.js';
import type { Owned } from '../events/stream.js';

export interface StoredOverride extends Place {
  jobId: string;
  source: Source;
  /** Its values. */
  sealed: string;
}

export interface JobOverrides {
  appId: string;
  appPath: string;
  source: Source;
  job: JobBrief;
  actor: ActorView;
  since: Date;
  overrides: Omit<StoredOverride, 'source'>[];
}

/** The fields in which what Belay has set differs from what a chart or git has. */
@Injectable()
export class Overrides {
  constructor(private readonly database: Database) {}

  ofApp({ id, organizationId }: Owned): Promise<(StoredOverride & { caughtUp: boolean })[]> {
    return this.database.rows(sql`
      SELECT object, path, job_id AS "jobId", source, sealed, caught_up AS "caughtUp" FROM overrides
      WHERE app_id = ${id} AND organization_id = ${organizationId}`);
  }

  /** By job, the newest first. A job's overrides have one source, but for a rare restore. */
  async list(scope: Scope, query: PageQuery & { appId?: string }): Promise<Page<JobOverrides>> {
    const rows = await this.database.rows<JobOverrides>(sql`
      SELECT apps.id AS "appId", ${APP_PATH} AS "appPath", made.source, made.overrides,
        jobs.created_at AS since, ${actorView(`(jobs.state -> 'actor')`)} AS actor,
        ${JOB_BRIEF} AS job
      FROM ${APPS_IN_PLACE}
      JOIN (
        SELECT app_id, job_id, jsonb_agg(source ORDER BY object) -> 0 AS source,
          jsonb_agg(jsonb_build_object('object', object, 'path', path, 'jobId', job_id, 'sealed', sealed)
            ORDER BY object, path) AS overrides
        FROM overrides WHERE organization_id = ${scope.organizationId} AND NOT caught_up
          ${andIf(query.appId, (id) => sql`app_id = ${id}`)}
        GROUP BY app_id, job_id) AS made ON made.app_id = apps.id
      JOIN jobs ON jobs.id = made.job_id
      WHERE ${appInScope(scope)} ${andIf(query.cursor, (id) => sql`jobs.id < ${id}`)}
      ORDER BY jobs.id DESC LIMIT ${query.limit + 1}`);
    return page(rows, query.limit, ({ job }) => job.id);
  }

  /** For the transaction that writes the app's timeline. */
  async update(
    app: Owned,
    { put, ended }: { put: StoredOverride[]; ended: Place[] },
  ): Promise<void> {
    for (const { object, path } of ended) {
      await this.database.write(
        sql`DELETE FROM overrides WHERE app_id = ${app.id} AND object = ${object} AND path = ${path}`,
      );
    }
    for (const { object, path, jobId, source, sealed } of put) {
      await this.database.write(sql`
        INSERT INTO overrides (app_id, object, path, organization_id, job_id, source, sealed)
        VALUES (${app.id}, ${object}, ${path}, ${app.organizationId}, ${jobId}, ${json(source)}, ${sealed})
        ON CONFLICT (app_id, object, path) DO UPDATE
        SET job_id = excluded.job_id, source = excluded.source, sealed = excluded.sealed, caught_up = false`);
    }
  }

  /** For when that source says that git and the cluster agree. The timeline ends them, unless it finds them overwritten. */
  markCaughtUp(appId: string, source: Source): Promise<void> {
    return this.database.run(
      sql`UPDATE overrides SET caught_up = true WHERE app_id = ${appId} AND source = ${json(source)}`,
    );
  }
}
