import { setTimeout as sleep } from 'node:timers/promises';
import { raw, type Sql } from 'sql-template-tag';
import type { Database } from '../database/database.js';
import { together } from '../database/together.js';

/** Anybody may ask whether Belay is ready, so those who ask within this time share one write. */
const GAP_MS = 200;
/** On a full disk one row may still fit into the pages that there are. So many will not. */
const ROWS_AFTER_FAILURE = 2000;

/** Finds out whether a call could get its audit row. A full disk and a standby still answer reads. */
export class AuditProbe {
  private hasFailed = false;
  private ranAt = -Infinity;
  private readonly shared = together(async (asks: readonly true[]): Promise<void[]> => {
    await this.write();
    return asks.map(() => undefined);
  });

  constructor(private readonly database: Database) {}

  /** Throws unless a row can be written. */
  run(): Promise<void> {
    return this.shared(true);
  }

  noteFailure(): void {
    this.hasFailed = true;
  }

  private async write(): Promise<void> {
    await sleep(Math.max(0, this.ranAt + GAP_MS - performance.now()));
    this.ranAt = performance.now();
    try {
      await this.database.run(writeAndTakeBack(this.hasFailed ? ROWS_AFTER_FAILURE : 1));
      this.hasFailed = false;
    } catch (error) {
      this.noteFailure();
      throw error;
    }
  }
}

const writeAndTakeBack = (rows: number): Sql =>
  raw(`
  DO $$ BEGIN
    INSERT INTO audit (organization_id, call_id, at, actor, connection_id, tool, outcome, duration_ms, count)
    SELECT 'probe', md5(random()::text), now(), '{"type": "system"}', md5(random()::text), 'probe',
      'succeeded', 0, 1
    FROM generate_series(1, ${rows});
    RAISE SQLSTATE 'BL000';
  EXCEPTION WHEN SQLSTATE 'BL000' THEN NULL;
  END $$`);
