import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Repairs1798280000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE repair_edits (
        id text PRIMARY KEY,
        organization_id text NOT NULL,
        app_id text NOT NULL,
        sealed text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX repair_edits_of_app ON repair_edits (app_id)`);
  }

  down(): Promise<void> {
    throw new Error('Migrations only go forward: restore a backup to go back.');
  }
}
