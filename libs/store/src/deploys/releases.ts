import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { Release } from '#contracts';
import { type App, rolledBackFrom } from '#domain';
import { Database } from '../database/database.js';
import { andIf } from '../database/fragments.js';

const ARTIFACT = sql`state #>> '{release,artifact}'`;

/** The versions in an app's history. */
@Injectable()
export class Releases {
  constructor(private readonly database: Database) {}

  /** The latest job that a rollback can name to return to this image or commit. */
  async jobThatRan(app: App, artifact: string): Promise<string | undefined> {
    const row = await this.database.row<{ id: string }>(sql`
      SELECT id FROM jobs
      WHERE app_id = ${app.id} AND organization_id = ${app.organizationId}
        AND state ->> 'status' = 'succeeded' AND ${ARTIFACT} = ${artifact}
      ORDER BY position DESC LIMIT 1`);
    return row?.id;
  }

  /** The last version that ran well before that time. */
  async before(app: App, time: Date): Promise<Release | undefined> {
    const row = await this.database.row<{ release: Release }>(sql`
      SELECT state -> 'release' AS release FROM jobs
      WHERE app_id = ${app.id} AND organization_id = ${app.organizationId}
        AND state ->> 'status' = 'succeeded' AND ${ARTIFACT} IS NOT NULL AND created_at < ${time}
      ORDER BY position DESC LIMIT 1`);
    return row?.release;
  }

  /**
   * A successful job, and what it ran. With no job named, the last version that ran well before the present
   * one was deployed: so a second rollback goes further back, and not to what the first one left.
   *
   * @param skipped images or commits not to return to
   */
  async toReturnTo(
    app: App,
    toJob: string | undefined,
    skipped: string[] = [],
  ): Promise<{ id: string; release: Release } | undefined> {
    const ofApp = sql`app_id = ${app.id} AND organization_id = ${app.organizationId}`;
    return this.database.row(sql`
      SELECT id, state -> 'release' AS release FROM jobs
      WHERE ${ofApp} AND state ->> 'status' = 'succeeded' AND ${ARTIFACT} IS NOT NULL
        AND ${ARTIFACT} <> ALL(${skipped}::text[])
        ${andIf(toJob, (id) => sql`id = ${id}`)}
        ${andIf(
          toJob === undefined ? rolledBackFrom(app) : undefined,
          (present) => sql`${ARTIFACT} <> ${present} AND position < ALL(
            SELECT position FROM jobs
            WHERE ${ofApp} AND state ->> 'kind' = 'deploy' AND ${ARTIFACT} = ${present}
              AND state ->> 'endsAs' IS NULL
            ORDER BY position DESC LIMIT 1)`,
        )}
      ORDER BY position DESC LIMIT 1`);
  }
}
