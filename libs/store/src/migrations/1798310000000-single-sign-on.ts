import type { MigrationInterface, QueryRunner } from 'typeorm';

export class SingleSignOn1798310000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE users
        ALTER COLUMN password_hash DROP NOT NULL,
        ADD COLUMN password_allowed_until timestamptz,
        ADD COLUMN suspension text;

      ALTER TABLE sessions ADD COLUMN confirmed_at timestamptz;

      ALTER TABLE keys ADD COLUMN made_by text;

      CREATE TABLE identities (
        user_id text PRIMARY KEY REFERENCES users,
        issuer text NOT NULL,
        subject text NOT NULL,
        sealed_refresh_token text,
        signed_in_at timestamptz NOT NULL,
        checked_at timestamptz NOT NULL,
        next_check_at timestamptz,
        UNIQUE (issuer, subject)
      );
      CREATE INDEX identities_due ON identities (next_check_at);

      CREATE TABLE removed_members (
        organization_id text NOT NULL REFERENCES organizations,
        user_id text NOT NULL REFERENCES users,
        PRIMARY KEY (organization_id, user_id)
      );`);
  }

  down(): Promise<void> {
    throw new Error('Migrations only go forward: restore a backup to go back.');
  }
}
