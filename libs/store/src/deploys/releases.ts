import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { JobKind, Release } from '#contracts';
import { type App, rolledBackFrom } from '#domain';
import { Database } from '../database/database.js';
import { andIf } from '../database/fragments.js';

const ARTIFACT = sql`state #>> '{release,artifact}'`;

/** The versions in an app's history. */
@Injectable()
export class Releases {
  constructor(private readonly database: Database) {}

  /** The release that a job takes from history. Only a rollback takes one. */
  async wantedBy(
    app: App,
    { action, toJob }: { action: JobKind; toJob?: string },
  ): Promise<Release | undefined> {
    return action === 'rollback' ? this.toReturnTo(app, toJob) : undefined;
  }

  /** The latest job that a rollback can name to return to this image or commit. */
  async jobThatRan(app: App, artifact: string): Promise<string | undefined> {
    const row = await this.database.row<{ id: string }>(sql`
      SELECT id FROM jobs
      WHERE app_id = ${app.id} AND organization_id = ${app.organizationId}
        AND state ->> 'status' = 'succeeded' AND ${ARTIFACT} = ${artifact}
      ORDER BY position DESC LIMIT 1`);
    return row?.id;
  }

  /**
   * What a successful job ran. With no job named, the last version that ran well before the present
   * one was deployed: so a second rollback goes further back, and not to what the first one left.
   */
  private async toReturnTo(app: App, toJob: string | undefined): Promise<Release | undefined> {
    const ofApp = sql`app_id = ${app.id} AND organization_id = ${app.organizationId}`;
    const row = await this.database.row<{ release: Release }>(sql`
      SELECT state -> 'release' AS release FROM jobs
      WHERE ${ofApp} AND state ->> 'status' = 'succeeded' AND ${ARTIFACT} IS NOT NULL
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
    return row?.release;
  }
}
