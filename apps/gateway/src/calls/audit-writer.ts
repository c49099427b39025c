import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type AuditEntry, AuditLog } from '#store';
import { type Limiter, Limiters } from './limiters.js';

const REFUSAL_ROWS_PER_MINUTE = 600;
const TALLY_MS = 1000;

interface Tally {
  entry: AuditEntry;
  written: Promise<void>;
}

/** Writes the gateway's audit rows. Each promise resolves when its row is committed. */
@Injectable()
export class AuditWriter {
  private readonly refusals: Limiter;
  private readonly tallies = new Map<string, Tally>();

  constructor(
    private readonly log: AuditLog,
    limiters: Limiters,
  ) {
    this.refusals = limiters.create('refusals', REFUSAL_ROWS_PER_MINUTE, 60);
  }

  async write(entry: AuditEntry): Promise<void> {
    const flooding = wasTurnedAway(entry) && (await this.refusals.count(callerOf(entry))) > 0;
    if (!flooding) return this.log.commit(entry);
    // Each waits its own second. Answered all at once, they would hold up every other caller.
    await Promise.all([this.tally(entry), sleep(TALLY_MS)]);
  }

  /** A flood gets one row a second. Its calls wait for that row like any others, which slows it. */
  private tally(entry: AuditEntry): Promise<void> {
    const key = `${callerOf(entry)} ${entry.reason}`;
    const open = this.tallies.get(key);
    if (open) {
      open.entry.count += 1;
      return open.written;
    }
    const written = sleep(TALLY_MS).then(() => {
      this.tallies.delete(key);
      return this.log.commit(entry);
    });
    this.tallies.set(key, { entry, written });
    return written;
  }
}

const wasTurnedAway = ({ outcome, reason }: AuditEntry): boolean =>
  outcome === 'refused' || reason === 'invalid-request' || reason === 'invalid-arguments';

/** A connection's keys count as one caller. So do a member's, or each new key would bring 600 rows. */
function callerOf({ organizationId, connectionId, actor, keyId }: AuditEntry): string {
  if (actor.type !== 'member') return connectionId ?? organizationId;
  return `${organizationId}:${actor.id}:${keyId ? 'key' : 'session'}`;
}
