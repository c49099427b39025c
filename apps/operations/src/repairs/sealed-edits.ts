import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Vault } from '#secrets';
import { type Owned, RepairEdits } from '#store';
import type { Edit } from '../runtimes/repairer.js';

const KEPT_CHARACTERS = 16 * 1024 * 1024;

/** The only place where a repair's edits are sealed and opened. */
@Injectable()
export class SealedEdits {
  /** A job looks at them several times a second. */
  private readonly opened = new LRUCache<string, Edit[]>({ maxSize: KEPT_CHARACTERS, ttl: 60_000 });

  constructor(
    private readonly rows: RepairEdits,
    private readonly vault: Vault,
  ) {}

  keep(app: Owned, id: string, edits: Edit[]): Promise<void> {
    return this.rows.put(app, id, this.vault.seal(JSON.stringify(edits), ['repair', app.id, id]));
  }

  /** Undefined if they have expired. */
  async open(app: Owned, id: string): Promise<Edit[] | undefined> {
    const known = this.opened.get(id);
    const sealed = known ? undefined : await this.rows.find(app, id);
    if (sealed === undefined) return known;
    const text = this.vault.open(sealed, ['repair', app.id, id]);
    const edits = JSON.parse(text) as Edit[];
    this.opened.set(id, edits, { size: text.length });
    return edits;
  }
}
