import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Timeline1798270000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE specs (
        app_id text NOT NULL,
        id text NOT NULL,
        organization_id text NOT NULL,
        sealed text NOT NULL,
        good_at timestamptz,
        PRIMARY KEY (app_id, id)
      );

      CREATE TABLE changes (
        id text PRIMARY KEY,
        organization_id text NOT NULL,
        app_id text NOT NULL,
        kind text NOT NULL,
        at timestamptz NOT NULL,
        via text,
        job_id text,
        from_spec text,
        to_spec text NOT NULL,
        steps integer NOT NULL DEFAULT 1,
        health_after text NOT NULL DEFAULT 'unknown',
        good boolean NOT NULL DEFAULT false,
        sealed_sample text
      );
      CREATE INDEX changes_of_app ON changes (app_id, at, id);
      CREATE INDEX changes_of_organization ON changes (organization_id, at, id);

      CREATE TABLE timelines (
        app_id text PRIMARY KEY,
        organization_id text NOT NULL,
        version integer NOT NULL,
        spec_id text NOT NULL,
        state jsonb NOT NULL,
        addresses text[] NOT NULL,
        sealed_references text NOT NULL
      );
      CREATE INDEX timelines_by_address ON timelines USING gin (addresses);

      CREATE INDEX jobs_by_time ON jobs (organization_id, created_at, id)`);
  }

  down(): Promise<void> {
    throw new Error('Migrations only go forward: restore a backup to go back.');
  }
}
