import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import { Database } from '../database/database.js';
import { seconds } from '../database/fragments.js';

export const LEASE_SECONDS = 8;

export interface JobTask {
  organizationId: string;
  appId: string;
  jobId: string;
}

export interface Lease extends JobTask {
  /** Rises with every lease on the app. A worker with a lower one may neither record nor patch. */
  fence: number;
  /** Counted when the job is claimed, so that crashes count. */
  attempts: number;
}

/** One lease for each app. All times are the database's, so replicas' clocks do not matter. */
@Injectable()
export class JobLeases {
  constructor(private readonly database: Database) {}

  /**
   * Takes over from an earlier job at once, and from another worker when its lease has run out. It locks the app
   * first, as a command does: that goes on to the lease and then to the job, and this the other way round.
   */
  async acquire(task: JobTask): Promise<Lease | undefined> {
    const granted = await this.database.row<Pick<Lease, 'fence' | 'attempts'>>(sql`
      WITH app AS MATERIALIZED (SELECT id FROM apps WHERE id = ${task.appId} FOR SHARE)
      INSERT INTO job_leases AS held (app_id, job_id, fence, attempts, expires_at)
      SELECT app_id, jobs.id, 1, 1, now() + ${seconds(LEASE_SECONDS)}
      FROM jobs JOIN app ON app.id = app_id WHERE jobs.id = ${task.jobId} AND open FOR SHARE OF jobs
      ON CONFLICT (app_id) DO UPDATE
      SET job_id = excluded.job_id, fence = held.fence + 1, expires_at = excluded.expires_at,
        attempts = CASE WHEN held.job_id = excluded.job_id THEN held.attempts + 1 ELSE 1 END
      WHERE held.job_id <> excluded.job_id OR held.expires_at <= now()
      RETURNING fence, attempts`);
    return granted && { ...task, ...granted };
  }

  /** False once the lease is another's. */
  async renew({ appId, fence }: Lease): Promise<boolean> {
    const renewed = await this.database.row(sql`
      UPDATE job_leases SET expires_at = now() + ${seconds(LEASE_SECONDS)}
      WHERE app_id = ${appId} AND fence = ${fence} RETURNING fence`);
    return renewed !== undefined;
  }

  /** Hands the job on, and does not hold this attempt against it. Another worker may have it already. */
  handOver({ appId, jobId, fence }: Lease): Promise<void> {
    return this.database.run(sql`
      UPDATE job_leases
      SET attempts = attempts - 1, expires_at = CASE fence WHEN ${fence} THEN now() ELSE expires_at END
      WHERE app_id = ${appId} AND job_id = ${jobId}`);
  }

  /** Keeps the answer true until the transaction ends. */
  async isCurrent(appId: string, fence: number): Promise<boolean> {
    const held = await this.database.row(sql`
      SELECT FROM job_leases WHERE app_id = ${appId} AND fence = ${fence} FOR SHARE`);
    return held !== undefined;
  }

  /** Open jobs that nobody is working on, and for how long that has been so. */
  orphans(): Promise<(JobTask & { idleSeconds: number })[]> {
    return this.database.rows(sql`
      SELECT jobs.organization_id AS "organizationId", jobs.app_id AS "appId", jobs.id AS "jobId",
        extract(epoch FROM now() - coalesce(expires_at, created_at))::float8 AS "idleSeconds"
      FROM jobs LEFT JOIN job_leases ON job_leases.app_id = jobs.app_id AND job_id = jobs.id
      WHERE open AND (expires_at IS NULL OR expires_at <= now())`);
  }
}
