import type { CoreV1Event } from '@kubernetes/client-node';
import type { NamespaceApi } from './namespace-api.js';
import { WatchCache } from './watch-cache.js';
import { WARNINGS, watchSource } from './watch-source.js';

const LISTING_KEPT_MS = 1000;

/**
 * The warning events of one namespace. The server reads all of the namespace's events for each listing,
 * so from the first time that they are needed they are watched, where Belay has the right.
 */
export class WarningCache {
  private watch?: WatchCache<CoreV1Event>;
  private listed?: { warnings: Promise<CoreV1Event[]>; until: number };

  constructor(
    private readonly api: NamespaceApi,
    private readonly signal: AbortSignal,
  ) {}

  async all(): Promise<CoreV1Event[]> {
    this.watch ??= new WatchCache(watchSource(this.api, 'events'), this.signal);
    await this.watch.tried;
    return this.watch.fault ? this.list() : this.watch.items;
  }

  /** Those who ask together share a listing. */
  private list(): Promise<CoreV1Event[]> {
    if (!this.listed || performance.now() > this.listed.until) {
      const warnings = this.api.list('events', WARNINGS).then(({ items }) => items);
      this.listed = { warnings, until: performance.now() + LISTING_KEPT_MS };
    }
    return this.listed.warnings;
  }
}
