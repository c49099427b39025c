import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { ActorView, ChangeView, Health, Page, PageQuery } from '#contracts';
import type { Scope } from '#domain';
import { APP_PATH, appInScope, APPS_IN_PLACE } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { actorView, andIf, page } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import type { Owned } from '../events/stream.js';
import { ACTOR_NAMES, contains } from '../jobs/search.js';
import type { NewChange } from './timelines.js';

const KEPT_MS = 30 * 24 * 3_600_000;

export interface StoredChange extends Omit<NewChange, 'jobId' | 'toSpec'> {
  appId: string;
  appPath: string;
  /** Null for a job that never reached the runtime, or that ran before there was a timeline. */
  toSpec: string | null;
  steps: number;
  healthAfter: Health;
  good: boolean;
  /** Whether the spec before it was good. */
  wasGood: boolean;
  sealedSample: string | null;
  actor: ActorView;
  job: NonNullable<ChangeView['job']> | null;
}

export interface ChangeFilter {
  appId?: string;
  id?: string;
  since?: Date;
  before?: Date;
  withoutAutoscaler?: true;
  /** Part of the app's path, or of the name of who or what made the change. */
  search?: string;
}

const MAKER = sql`concat_ws(' ', nullif(via, 'belay'), (SELECT ${ACTOR_NAMES} FROM jobs WHERE jobs.id = changes.job_id))`;

const keptSince = (): string => new Date(Date.now() - KEPT_MS).toISOString();

/** The timeline, as it is read. */
@Injectable()
export class Changes {
  constructor(private readonly database: Database) {}

  /** Newest first. A job that has no change of its own stands in for one. */
  async list(
    scope: Scope,
    { limit, cursor, ...filter }: PageQuery & ChangeFilter,
  ): Promise<Page<StoredChange>> {
    // Only one of the two is named, so that PostgreSQL takes that one's index. The scope is checked either way.
    const whose = filter.appId
      ? sql`app_id = ${filter.appId}`
      : sql`organization_id = ${scope.organizationId}`;
    const newest = (table: Sql, at: Sql, maker: Sql): Sql => sql`
      ${table}.${whose} AND ${at} > ${keptSince()}
      AND EXISTS (SELECT FROM apps WHERE apps.id = ${table}.app_id AND ${appInScope(scope)})
      ${andIf(filter.id, (id) => sql`id = ${id}`)}
      ${andIf(filter.since, (since) => sql`${at} >= ${since.toISOString()}`)}
      ${andIf(filter.before, (before) => sql`${at} < ${before.toISOString()}`)}
      ${andIf(
        filter.search,
        (text) => sql`(${contains(maker, text)}
          OR app_id IN (SELECT apps.id FROM ${APPS_IN_PLACE} WHERE ${appInScope(scope)} AND ${contains(APP_PATH, text)}))`,
      )}
      ${andIf(cursor, (text) => sql`(${at}, id) < ${placeOf(text)}`)}
      ORDER BY ${at} DESC, id DESC LIMIT ${limit + 1}`;

    const query = sql`
      SELECT entry.id, entry.app_id AS "appId", kind, at, via, from_spec AS "fromSpec", to_spec AS "toSpec",
        steps, health_after AS "healthAfter", good, sealed_sample AS "sealedSample", release, overwrote,
        EXISTS (SELECT FROM specs
          WHERE specs.app_id = entry.app_id AND specs.id = from_spec AND good_at IS NOT NULL) AS "wasGood",
        (SELECT ${APP_PATH} FROM ${APPS_IN_PLACE} WHERE apps.id = entry.app_id) AS "appPath",
        coalesce(${actorView(`(jobs.state -> 'actor')`)}, '{"type": "external"}') AS actor,
        CASE WHEN jobs.id IS NOT NULL THEN jsonb_strip_nulls(jsonb_build_object('id', jobs.id,
          'kind', jobs.state -> 'kind', 'status', jobs.state -> 'status', 'hold', jobs.state -> 'hold')) END AS job
      FROM (
        (SELECT id, app_id, kind, at, via, job_id, from_spec, to_spec, steps, health_after, good, sealed_sample,
          release, overwrote
        FROM changes
        WHERE kind <> 'baseline' ${andIf(filter.withoutAutoscaler, () => sql`kind <> 'autoscaler'`)}
          AND ${newest(sql`changes`, sql`at`, MAKER)})
        UNION ALL
        (SELECT id, app_id, 'job', created_at, 'belay', id, NULL, NULL, 1, 'unknown', false, NULL, NULL, '[]'
        FROM jobs
        WHERE state #>> '{actor,type}' <> 'external'
          AND NOT EXISTS (SELECT FROM changes WHERE changes.id = jobs.id)
          AND ${newest(sql`jobs`, sql`created_at`, ACTOR_NAMES)})
      ) AS entry LEFT JOIN jobs ON jobs.id = entry.job_id
      ORDER BY at DESC, entry.id DESC LIMIT ${limit + 1}`;
    // Across apps, the best plan depends on the grant.
    const rows = await this.database.rows<StoredChange>(filter.appId ? prepared(query) : query);
    return page(rows, limit, ({ at, id }) => `${+at}_${id}`);
  }

  /** The last sample of the app's log from a change before that time, or else the first that there is. */
  sampleBefore(
    { id, organizationId }: Owned,
    time: Date,
  ): Promise<{ id: string; sealed: string } | undefined> {
    return this.database.row(
      prepared(sql`
      SELECT id, sealed_sample AS sealed FROM changes
      WHERE app_id = ${id} AND organization_id = ${organizationId} AND sealed_sample IS NOT NULL
      ORDER BY CASE WHEN at < ${time.toISOString()} THEN at END DESC NULLS LAST, at LIMIT 1`),
    );
  }

  sampleOf(
    changeId: string,
  ): Promise<{ kind: NewChange['kind']; at: Date; sealed: string | null } | undefined> {
    return this.database.row(
      sql`SELECT kind, at, sealed_sample AS sealed FROM changes WHERE id = ${changeId}`,
    );
  }

  keepSample(changeId: string, sealed: string): Promise<void> {
    return this.database.run(
      sql`UPDATE changes SET sealed_sample = ${sealed} WHERE id = ${changeId}`,
    );
  }

  /** A change stays for as long as it was in effect within the last 30 days. The last good spec always stays. */
  async forgetOld(): Promise<void> {
    const since = keptSince();
    await this.database.run(sql`
      DELETE FROM changes WHERE at <= ${since} AND (kind = 'autoscaler' OR EXISTS (
        SELECT FROM changes AS later WHERE later.app_id = changes.app_id AND later.kind <> 'autoscaler'
          AND later.at > changes.at AND later.at <= ${since}))`);
    // The timeline is locked first, or a spec could go just as an app returns to it.
    await this.database.run(sql`
      DELETE FROM specs USING (SELECT app_id, spec_id FROM timelines FOR SHARE SKIP LOCKED) AS head
      WHERE head.app_id = specs.app_id AND head.spec_id <> specs.id
        AND NOT EXISTS (
          SELECT FROM changes WHERE changes.app_id = specs.app_id AND at > ${since} AND specs.id IN (from_spec, to_spec))
        AND (good_at IS NULL OR good_at < (SELECT max(good_at) FROM specs AS other WHERE other.app_id = specs.app_id))`);
  }
}

function placeOf(cursor: string): Sql {
  const [time = '', ...id] = cursor.split('_');
  return sql`(${new Date(Number(time)).toISOString()}::timestamptz, ${id.join('_')})`;
}
