import type { MigrationInterface, QueryRunner } from 'typeorm';

export class StateVersions1798263000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const table of ['connections', 'plans', 'wallets', 'apps', 'incidents']) {
      await runner.query(
        `ALTER TABLE ${table} ADD COLUMN state_version integer NOT NULL DEFAULT 1`,
      );
    }
    // Version 0.1 names no state version, so now it cannot write the states whose shape has changed. In a rolling
    // upgrade its last replicas would otherwise apply their old rules, and leave rows that keep new ones from starting.
    for (const table of ['connections', 'apps', 'incidents']) {
      await runner.query(`ALTER TABLE ${table} ALTER COLUMN state_version DROP DEFAULT`);
    }
  }

  down(): Promise<void> {
    throw new Error('Migrations only go forward: restore a backup to go back.');
  }
}
