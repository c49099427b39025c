import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { canonicalJson, differencesBetween, type PastChange, type Snapshot } from '#domain';
import { Vault } from '#secrets';
import { type Owned, type StoredChange, type TimelineHead, Timelines } from '#store';
import type { Specs } from '../runtimes/inspector.js';

const KEPT_CHARACTERS = 16 * 1024 * 1024;

/** The only place where specs are sealed and opened. A spec is named by its content, and never changes. */
@Injectable()
export class SealedSpecs {
  private readonly opened = new LRUCache<string, Snapshot>({ maxSize: KEPT_CHARACTERS });

  constructor(
    private readonly timelines: Timelines,
    private readonly vault: Vault,
  ) {}

  idOf(app: Owned, snapshot: Snapshot): string {
    return this.vault.sign([app.id, canonicalJson(snapshot)]);
  }

  seal(app: Owned, snapshot: Snapshot): { id: string; sealed: string } {
    const id = this.idOf(app, snapshot);
    return { id, sealed: this.vault.seal(JSON.stringify(snapshot), ['spec', app.id, id]) };
  }

  /** Undefined if it has expired. */
  async open(app: Owned, id: string | null | undefined): Promise<Snapshot | undefined> {
    if (!id) return undefined;
    const known = this.opened.get(id);
    const row = known ? undefined : await this.timelines.spec(app, id);
    if (!row) return known;
    const text = this.vault.open(row.sealed, ['spec', app.id, id]);
    const snapshot = JSON.parse(text) as Snapshot;
    this.opened.set(id, snapshot, { size: text.length });
    return snapshot;
  }

  async at(app: Owned, head: TimelineHead | undefined): Promise<Specs> {
    return {
      current: await this.open(app, head?.specId),
      good: await this.open(app, head?.goodSpecId ?? head?.state.workedSpecId),
    };
  }

  async compare(
    app: Owned,
    { fromSpec, toSpec }: StoredChange,
  ): Promise<Pick<PastChange, 'from' | 'to' | 'differences' | 'replacedArtifact'>> {
    const [from, to] = [await this.open(app, fromSpec), await this.open(app, toSpec)];
    if (!from || !to) return { differences: [] };
    const replacedArtifact = from.artifact === to.artifact ? undefined : from.artifact;
    return { from, to, differences: differencesBetween(from, to), replacedArtifact };
  }
}
