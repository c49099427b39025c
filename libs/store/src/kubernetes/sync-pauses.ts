import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { Page, PageQuery, PausedSync } from '#contracts';
import {
  describeSource,
  type Pause,
  type PauseCircumstances,
  type PauseProgress,
  type Scope,
} from '#domain';
import { APP_PATH, appInScope, APPS_IN_PLACE } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { andIf, json, mapPage, page } from '../database/fragments.js';
import type { JobTask } from '../jobs/job-leases.js';

/** One app's need of a pause. It is written before the cluster is, and removed after. */
export interface HeldPause extends JobTask {
  /** Names what is paused, among the objects of all clusters. */
  target: string;
  /** Any replica may act on it, and does so only if no other has since this was read. */
  version: number;
  since: Date;
  pause: Pause;
  progress: PauseProgress;
}

type Key = Pick<HeldPause, 'appId' | 'target'>;

export type WatchedPause = HeldPause &
  Pick<PauseCircumstances, 'jobStatus' | 'appIsBusy' | 'appIsDeleted'>;

const COLUMNS = sql`
  held.app_id AS "appId", held.organization_id AS "organizationId", held.job_id AS "jobId",
  target, held.version, since, pause, progress`;

/** Each new pause of a target counts its versions from 1 again. Only its job tells it from one that has ended. */
const unchanged = ({ appId, target, jobId, version }: HeldPause): Sql =>
  sql`app_id = ${appId} AND target = ${target} AND job_id = ${jobId} AND version = ${version}`;

/** The syncs that Belay has paused, with the values to put back. */
@Injectable()
export class SyncPauses {
  constructor(private readonly database: Database) {}

  all(): Promise<WatchedPause[]> {
    return this.database.rows(sql`
      SELECT ${COLUMNS}, jobs.state ->> 'status' AS "jobStatus",
        coalesce(apps.state #>> '{job,status}' IN ('queued', 'running'), false) AS "appIsBusy",
        apps.id IS NULL AS "appIsDeleted"
      FROM sync_pauses AS held JOIN jobs ON jobs.id = held.job_id LEFT JOIN apps ON apps.id = held.app_id`);
  }

  ofApp(appId: string): Promise<HeldPause[]> {
    return this.database.rows(
      sql`SELECT ${COLUMNS} FROM sync_pauses AS held WHERE app_id = ${appId} ORDER BY target`,
    );
  }

  /** A page has all the pauses of each of its apps. What else one holds up may be outside a grant. */
  async list(scope: Scope, query: PageQuery & { appId?: string }): Promise<Page<PausedSync>> {
    type Row = Pick<HeldPause, 'jobId' | 'pause' | 'progress'> & { since: string };
    const rows = await this.database.rows<{ appId: string; appPath: string; held: Row[] }>(sql`
      SELECT apps.id AS "appId", ${APP_PATH} AS "appPath", paused.held FROM ${APPS_IN_PLACE}
      JOIN (
        SELECT app_id, jsonb_agg(jsonb_build_object(
          'jobId', job_id, 'since', since, 'pause', pause, 'progress', progress) ORDER BY target) AS held
        FROM sync_pauses GROUP BY app_id) AS paused ON paused.app_id = apps.id
      WHERE ${appInScope(scope)} ${andIf(query.appId, (id) => sql`apps.id = ${id}`)}
        ${andIf(query.cursor, (id) => sql`apps.id < ${id}`)}
      ORDER BY apps.id DESC LIMIT ${query.limit + 1}`);
    const { items, next } = mapPage(
      page(rows, query.limit, ({ appId }) => appId),
      ({ held, ...app }) =>
        held.map(({ jobId, since, pause, progress }) => ({
          ...app,
          source: describeSource(pause.source),
          object: pause.object,
          jobId,
          since: new Date(since).toISOString(),
          holdsUp: scope.grant ? undefined : pause.holdsUp,
          holdsBackRevision: progress.holdsBackRevision ?? false,
          resuming: progress.state === 'resuming',
        })),
    );
    return { items: items.flat(), next };
  }

  /**
   * Records that a job needs a pause: the one that is there, or else `wanted`. A pause stays with the job that made
   * it if that has succeeded.
   *
   * @returns the pause to put into effect, if any, or `resuming` if an earlier one has yet to end
   */
  hold(
    { appId, organizationId, jobId }: JobTask,
    target: string,
    wanted?: { pause: Pause; revision?: string },
  ): Promise<Pause | 'resuming' | undefined> {
    return this.database.transaction(async () => {
      const holders = await this.lock(target);
      if (holders.some(({ progress }) => progress.state === 'resuming')) return 'resuming';
      const { pause } = holders[0] ?? wanted ?? {};
      if (!pause) return undefined;
      const first: PauseProgress = { state: 'pausing', revision: wanted?.revision };
      await this.database.write(sql`
        INSERT INTO sync_pauses AS held (app_id, target, organization_id, job_id, pause, progress)
        VALUES (${appId}, ${target}, ${organizationId}, ${jobId}, ${json(pause)}, ${json(first)})
        ON CONFLICT (app_id, target) DO UPDATE
        SET version = held.version + 1, progress = held.progress - 'staleComparison',
          job_id = coalesce(
            (SELECT id FROM jobs WHERE id = held.job_id AND state ->> 'status' = 'succeeded'), excluded.job_id)`);
      this.database.announce('sync_pauses');
      return pause;
    });
  }

  /** @returns whether it wrote */
  async record(held: HeldPause, progress: PauseProgress): Promise<boolean> {
    const row = await this.database.row(sql`
      UPDATE sync_pauses SET version = version + 1, progress = ${json(progress)}
      WHERE ${unchanged(held)} RETURNING version`);
    return row !== undefined;
  }

  /** The last app to let go has the sync resumed. Resolves to those that still hold it, unless it was out of date. */
  release(held: HeldPause): Promise<HeldPause[] | undefined> {
    return this.database.transaction(async () => {
      const others = (await this.lock(held.target)).filter(({ appId }) => appId !== held.appId);
      const wrote = await (others.length > 0
        ? this.forget(held)
        : this.record(held, { resumingSince: Date.now(), ...held.progress, state: 'resuming' }));
      this.database.announce('sync_pauses');
      return wrote ? others : undefined;
    });
  }

  /** @returns whether it wrote */
  async forget(held: HeldPause): Promise<boolean> {
    const row = await this.database.row(
      sql`DELETE FROM sync_pauses WHERE ${unchanged(held)} RETURNING version`,
    );
    return row !== undefined;
  }

  async isResuming({ appId, target }: Key): Promise<boolean> {
    const row = await this.database.row(sql`
      SELECT FROM sync_pauses
      WHERE app_id = ${appId} AND target = ${target} AND progress ->> 'state' = 'resuming'`);
    return row !== undefined;
  }

  /**
   * The apps that hold a pause, which none can join or leave until the transaction ends. They may be of any
   * organization: one Application may deploy to the namespaces of several.
   */
  async lock(target: string): Promise<HeldPause[]> {
    await this.database.lock(`sync:${target}`);
    return this.database.rows(
      sql`SELECT ${COLUMNS} FROM sync_pauses AS held WHERE target = ${target} FOR UPDATE`,
    );
  }
}
