import { Injectable } from '@nestjs/common';
import { type ChainReport, verifyAudit } from '#contracts';
import type { Scope } from '#domain';
import { Vault } from '#secrets';
import { AuditChains, type ChainEnds, type ChainLink, Database, type StoredEntry } from '#store';
import { Query } from '../execution/handlers.js';

const BATCH = 2000;
/** Any member can ask for a verification, so it takes the event loop only for a moment at a time. */
const VERIFY_BATCH = 200;
const ORIGIN: ChainLink = { position: 0, hash: '' };

type Fault = NonNullable<ChainReport['fault']>;

/**
 * Each organization's audit rows, chained by a keyed hash. The chain's two ends are signed too,
 * so that rows cannot be taken off either end unnoticed.
 */
@Injectable()
export class AuditChain {
  constructor(
    private readonly database: Database,
    private readonly chains: AuditChains,
    private readonly vault: Vault,
  ) {}

  /** Seals the rows that wait, and returns the heads that moved. */
  async seal(): Promise<Map<string, ChainLink>> {
    const heads = new Map<string, ChainLink>();
    let sealed: number;
    do sealed = await this.exclusively(() => this.sealBatch(heads));
    while (sealed === BATCH);
    return heads;
  }

  /** Removes rows from the old end, but never past a fault: that would remove the evidence. */
  async expire(organizationId: string, before: Date): Promise<void> {
    let removed: number;
    do removed = await this.exclusively(() => this.expireBatch(organizationId, before));
    while (removed === BATCH);
  }

  @Query(verifyAudit)
  async verify(_input: object, { organizationId }: Scope): Promise<ChainReport> {
    await this.seal();
    const {
      ends: { tail, head },
      genuine,
    } = await this.ends(organizationId);
    let link = tail;
    const report = (fault: Fault | null): ChainReport => ({
      intact: !fault,
      rows: link.position - tail.position,
      head,
      fault,
    });
    if (!genuine) {
      return report({
        position: head.position,
        rowId: null,
        message: "The record of the chain's ends was edited or removed.",
      });
    }

    while (link.position < head.position) {
      const rows = await this.chains.after(organizationId, link.position, VERIFY_BATCH);
      if (rows.length === 0) return report(removedAfter(link, null));
      for (const row of rows.filter(
        (each, index) => index === 0 || each.position <= head.position,
      )) {
        const fault = this.faultIn(row, link);
        if (fault) return report(fault);
        link = row;
      }
    }
    return report(null);
  }

  private async sealBatch(heads: Map<string, ChainLink>): Promise<number> {
    const rows = await this.chains.unsealed(BATCH);
    for (const organizationId of new Set(rows.map((row) => row.organizationId))) {
      const { ends, genuine } = await this.ends(organizationId);
      let { head } = ends;
      const links = rows
        .filter((row) => row.organizationId === organizationId)
        .map((row) => ({ id: row.id, ...(head = this.next(head, row)) }));
      await this.chains.seal(links);
      // Signing ends that were tampered with would make them genuine.
      await this.saveEnds(organizationId, { tail: ends.tail, head }, genuine);
      heads.set(organizationId, head);
    }
    return rows.length;
  }

  private async expireBatch(organizationId: string, before: Date): Promise<number> {
    const { ends, genuine } = await this.ends(organizationId);
    if (!genuine) return 0;
    let { tail } = ends;
    for (const row of await this.chains.after(organizationId, tail.position, BATCH)) {
      if (row.at >= before || this.faultIn(row, tail)) break;
      tail = { position: row.position, hash: row.hash };
    }
    if (tail === ends.tail) return 0;
    await this.chains.removeUpTo(organizationId, tail.position);
    await this.saveEnds(organizationId, { ...ends, tail }, true);
    return tail.position - ends.tail.position;
  }

  private faultIn(row: StoredEntry & ChainLink, previous: ChainLink): Fault | undefined {
    const { position, hash } = this.next(previous, row);
    if (row.position > position) return removedAfter(previous, row.id);
    if (row.position === position && row.hash === hash) return undefined;
    const message = `Row ${row.id}, at position ${row.position}, was edited or put in.`;
    return { position: row.position, rowId: row.id, message };
  }

  private next(previous: ChainLink, row: StoredEntry): ChainLink {
    const position = previous.position + 1;
    // In a fixed order, which stored chains depend on. jsonb keeps the actor's keys in one too.
    const content = [
      row.id,
      row.organizationId,
      row.callId,
      row.at,
      row.actor,
      row.connectionId,
      row.keyId,
      row.tool,
      row.target,
      row.outcome,
      row.reason,
      row.durationMs,
      row.jobId,
      row.detail,
      row.count,
    ];
    return { position, hash: this.vault.sign(['audit', previous.hash, position, content]) };
  }

  private async ends(organizationId: string): Promise<{ ends: ChainEnds; genuine: boolean }> {
    const stored = await this.chains.ends(organizationId);
    if (stored) {
      return {
        ends: stored.ends,
        genuine: stored.signature === this.sign(organizationId, stored.ends),
      };
    }
    const sealed = await this.chains.after(organizationId, 0, 1);
    return { ends: { tail: ORIGIN, head: ORIGIN }, genuine: sealed.length === 0 };
  }

  private saveEnds(organizationId: string, ends: ChainEnds, genuine: boolean): Promise<void> {
    return this.chains.saveEnds(
      organizationId,
      ends,
      genuine ? this.sign(organizationId, ends) : '',
    );
  }

  private sign(organizationId: string, { tail, head }: ChainEnds): string {
    return this.vault.sign([
      'audit-ends',
      organizationId,
      tail.position,
      tail.hash,
      head.position,
      head.hash,
    ]);
  }

  private exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.database.transaction(() => this.database.lock('audit-chain').then(work));
  }
}

function removedAfter({ position }: ChainLink, rowId: string | null): Fault {
  const where = rowId === null ? 'at the end of the chain' : `just before row ${rowId}`;
  return {
    position: position + 1,
    rowId,
    message: `The row at position ${position + 1}, ${where}, was removed.`,
  };
}
