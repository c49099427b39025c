import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AdoptionRules1798305000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE adoption_rules (
        id text PRIMARY KEY,
        organization_id text NOT NULL REFERENCES organizations,
        environment_id text NOT NULL REFERENCES environments,
        cluster text NOT NULL,
        namespace text NOT NULL,
        selector text,
        runtime jsonb NOT NULL,
        exceptions jsonb NOT NULL,
        version integer NOT NULL,
        status jsonb,
        created_at timestamptz NOT NULL
      )`);
  }

  down(): Promise<void> {
    throw new Error('Migrations only go forward: restore a backup to go back.');
  }
}
