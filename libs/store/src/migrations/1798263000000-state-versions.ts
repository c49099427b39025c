import type { MigrationInterface, QueryRunner } from 'typeorm';

export class StateVersions1798263000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const table of ['connections', 'plans', 'wallets', 'apps', 'incidents']) {
      await runner.query(
        `ALTER TABLE ${table} ADD COLUMN state_version integer NOT NULL DEFAULT 1`,
      );
    }
  }

  down(): Promise<void> {
    throw new Error('Migrations only go forward: restore a backup to go back.');
  }
}
