import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import { Database } from '../database/database.js';
import { seconds } from '../database/fragments.js';
import { newId } from '../ids.js';

const TERM_SECONDS = 5;
/** A leader asks for its lease at least this often. */
export const RENEW_LEASE_MS = 2000;
/** The other replicas ask this often, to take over soon after the leader has gone. */
export const STANDBY_MS = 250;

/** Elects the one replica that does a piece of work, such as supervising processes. */
@Injectable()
export class LeaderLeases {
  private readonly holder = newId('run');
  private readonly surelyHeldUntil = new Map<string, number>();

  constructor(private readonly database: Database) {}

  /** Takes or keeps a lease. Cheap enough to ask before each thing that only its holder may do. */
  async hold(name: string): Promise<boolean> {
    if (!this.database.isShared) return true;
    const asked = performance.now();
    if (asked < (this.surelyHeldUntil.get(name) ?? 0)) return true;
    const held = await this.database.row(sql`
      INSERT INTO duties AS lease (name, holder, expires_at)
      VALUES (${name}, ${this.holder}, now() + ${seconds(TERM_SECONDS)})
      ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at
      WHERE lease.holder = excluded.holder OR lease.expires_at <= now()
      RETURNING name`);
    if (held) this.surelyHeldUntil.set(name, asked + (TERM_SECONDS * 1000) / 3);
    return held !== undefined;
  }

  resign(name: string): Promise<void> {
    this.surelyHeldUntil.delete(name);
    return this.database.run(
      sql`DELETE FROM duties WHERE name = ${name} AND holder = ${this.holder}`,
    );
  }
}
