import type { NamespaceCache, NamespaceChange } from '../cluster/namespace-cache.js';
import { concernedBy } from '../workload/concerns.js';

/** Who follows which workload of one namespace. It listens to the cache while anybody does. */
export class WakeIndex {
  private readonly followers = new Map<string, Set<() => void>>();
  private unsubscribe?: () => void;

  constructor(private readonly cache: Pick<NamespaceCache, 'contents' | 'subscribe'>) {}

  /** @param workload such as `deployment/web` */
  follow(workload: string, wake: () => void): () => void {
    this.unsubscribe ??= this.cache.subscribe((change) => this.wake(change));
    const wakes = this.followers.get(workload) ?? new Set();
    this.followers.set(workload, wakes.add(wake));
    return () => {
      if (wakes.delete(wake) && wakes.size === 0) this.followers.delete(workload);
      if (this.followers.size > 0) return;
      this.unsubscribe?.();
      this.unsubscribe = undefined;
    };
  }

  private wake(change: NamespaceChange): void {
    const workloads =
      change === 'all'
        ? this.followers.keys()
        : change.items.flatMap((item) => concernedBy(change.plural, item, this.cache.contents));
    for (const workload of new Set(workloads)) {
      for (const wake of this.followers.get(workload) ?? []) wake();
    }
  }
}
