import { runMigrations } from 'bullmq';
import sql from 'sql-template-tag';
import { MigrationExecutor } from 'typeorm';
import { StartupError } from '#settings';
import { outdatedKinds, upgradeViews } from '../events/state-versions.js';
import { MIGRATIONS } from './data-source.js';
import type { Database } from './database.js';

export interface Migrated {
  /** The names of the migrations that ran. */
  migrations: string[];
  /** The tables whose states were of an older version, and were made again from the events. */
  replayed: string[];
}

/** Brings the tables, and then the states in them, up to date. Safe to run from several places at once. */
export function migrate(database: Database): Promise<Migrated> {
  return database.transaction(async () => ({
    migrations: await migrateTables(database),
    replayed: await upgradeViews(database),
  }));
}

/** @param only the migrations to run, if not all */
export function migrateTables(database: Database, only?: string[]): Promise<string[]> {
  return database.transaction(async () => {
    await database.lock('migrate');
    await refuseNewerSchema(database);
    const executor = new MigrationExecutor(database.source, database.manager.queryRunner);
    const pending = await executor.getPendingMigrations();
    const due = pending.filter(({ name }) => only?.includes(name) ?? true);
    for (const migration of due) await executor.executeMigration(migration);
    return due.map(({ name }) => name);
  });
}

/** BullMQ's own tables, which are needed only where there is no Redis. */
export async function migrateQueue(database: Database): Promise<void> {
  const client = await database.pool.connect();
  await runMigrations(client).finally(() => client.release());
}

export async function requireCurrentSchema(database: Database): Promise<void> {
  const applied = await refuseNewerSchema(database);
  const lacksMigrations = MIGRATIONS.some(({ name }) => !applied.includes(name));
  if (lacksMigrations || (await outdatedKinds(database)).length > 0) {
    throw new StartupError('The database is not up to date: run `belay admin migrate`.');
  }
}

export async function appliedMigrations(database: Database): Promise<string[]> {
  const ledger = await database.row(sql`SELECT WHERE to_regclass('migrations') IS NOT NULL`);
  const rows = ledger
    ? await database.rows<{ name: string }>(sql`SELECT name FROM migrations ORDER BY id`)
    : [];
  return rows.map(({ name }) => name);
}

export const unknownMigration = (names: string[]): string | undefined =>
  names.find((name) => !MIGRATIONS.some((known) => known.name === name));

async function refuseNewerSchema(database: Database): Promise<string[]> {
  const applied = await appliedMigrations(database);
  const unknown = unknownMigration(applied);
  if (unknown !== undefined) {
    throw new StartupError(`A newer Belay has migrated the database (${unknown}): upgrade.`);
  }
  return applied;
}
