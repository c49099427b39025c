import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { ProcessRuntime, Variable } from '#contracts';
import { Database } from '../database/database.js';
import { andIf, json } from '../database/fragments.js';
import type { Lease } from '../jobs/job-leases.js';

/** What a job told the supervisor to keep running. */
export interface ProcessTarget {
  organizationId: string;
  appId: string;
  /** The apply id, under the name that stored targets have. */
  revision: string;
  running: boolean;
  config: ProcessRuntime;
  /** The folder of the release to run, for an app with a repository. */
  build?: string;
  variables: Record<string, Variable>;
}

export type TargetOutline = Omit<ProcessTarget, 'variables'>;

@Injectable()
export class ProcessTargets {
  constructor(private readonly database: Database) {}

  /** Does nothing for a worker whose lease has passed to another, or whose job has been cancelled. */
  async put(target: ProcessTarget, { appId, jobId, fence }: Lease): Promise<void> {
    await this.database.run(sql`
      INSERT INTO process_targets (app_id, organization_id, target)
      SELECT app_id, ${target.organizationId}, ${json(target)} FROM job_leases
      WHERE app_id = ${appId} AND fence = ${fence}
        AND EXISTS (SELECT FROM jobs WHERE id = ${jobId} AND open)
      FOR SHARE
      ON CONFLICT (app_id) DO UPDATE SET target = excluded.target`);
    this.database.announce('process_targets', appId);
  }

  async find(appId: string): Promise<ProcessTarget | undefined> {
    const row = await this.database.row<{ target: ProcessTarget }>(sql`
      SELECT target FROM process_targets WHERE app_id = ${appId}`);
    return row?.target;
  }

  remove(appId: string): Promise<void> {
    return this.database.run(sql`DELETE FROM process_targets WHERE app_id = ${appId}`);
  }

  /** Of all apps, unless some are named. */
  async outlines(appIds?: string[]): Promise<TargetOutline[]> {
    const rows = await this.database.rows<{ outline: TargetOutline }>(sql`
      SELECT target - 'variables' AS outline FROM process_targets
      WHERE true ${andIf(appIds, (ids) => sql`app_id = ANY(${ids}::text[])`)}`);
    return rows.map(({ outline }) => outline);
  }
}
