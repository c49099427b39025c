import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Keys that exist keep the power that they had. */
export class KeyGuards1798261000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE keys ADD COLUMN guards boolean NOT NULL DEFAULT true');
  }

  down(): Promise<void> {
    throw new Error('Migrations only go forward: restore a backup to go back.');
  }
}
