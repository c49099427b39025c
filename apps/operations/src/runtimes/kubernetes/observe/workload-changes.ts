import { Injectable } from '@nestjs/common';
import { Clusters, type Place } from '../cluster/clusters.js';
import type { NamespaceCache } from '../cluster/namespace-cache.js';
import { WakeIndex } from './wake-index.js';

/** Wakes those who follow a workload when something changes that concerns it. */
@Injectable()
export class WorkloadChanges {
  private readonly indexes = new WeakMap<NamespaceCache, WakeIndex>();

  constructor(private readonly clusters: Clusters) {}

  /** Returns what ends the following. */
  follow(place: Place & { workload: string }, wake: () => void): () => void {
    // Nothing will ever be seen of a cluster that Belay has no credentials for.
    if (!this.clusters.names.includes(place.cluster)) return () => undefined;
    const cache = this.clusters.cache(place);
    const index = this.indexes.get(cache) ?? new WakeIndex(cache);
    this.indexes.set(cache, index);
    return index.follow(place.workload, wake);
  }
}
