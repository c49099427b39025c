import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Version 0.1 kept the answer to a reveal in clear, if the call had an `Idempotency-Key`. */
export class ForgetRevealedValues1798260000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      UPDATE committed_calls SET idempotency_key = NULL, fingerprint = NULL, answer = NULL
      WHERE answer ?| ARRAY['value', 'values']`);
    // This writes the table anew, without the old rows, and drops the column's statistics.
    await runner.query(
      'ALTER TABLE committed_calls ALTER COLUMN answer TYPE jsonb USING answer::text::jsonb',
    );
  }

  down(): Promise<void> {
    throw new Error('Migrations only go forward: restore a backup to go back.');
  }
}
