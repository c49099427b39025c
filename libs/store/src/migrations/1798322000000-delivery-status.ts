import type { MigrationInterface, QueryRunner } from 'typeorm';

export class DeliveryStatus1798322000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE deliveries ADD COLUMN cancelled boolean NOT NULL DEFAULT false,
        ADD COLUMN deleted_channel_name text;
      UPDATE deliveries SET cancelled = true WHERE last_error = 'The channel was deleted.';
      CREATE INDEX deliveries_of_channel ON deliveries (channel_id, id);
      CREATE INDEX deliveries_failing ON deliveries (channel_id, id) WHERE last_error IS NOT NULL;

      CREATE TABLE mail_server (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        configured boolean NOT NULL
      )`);
  }

  down(): Promise<void> {
    throw new Error('Migrations only go forward: restore a backup to go back.');
  }
}
