import { setMaxListeners } from 'node:events';
import { WatchCache } from './watch-cache.js';
import type { NamespaceApi } from './namespace-api.js';
import { type Items, type Plural, RESOURCES, WORKLOAD_PLURALS } from './resources.js';

/** Health and rollouts are judged by these. */
const VITAL = [
  ...Object.values(WORKLOAD_PLURALS),
  'replicasets',
  'controllerrevisions',
  'pods',
] as const;
const WATCHED = [...VITAL, 'services', 'ingresses', 'httproutes', 'scaledobjects'] as const;

export type Watched = (typeof WATCHED)[number];

/** What is in a namespace, as plain data. */
export type Contents = <P extends Watched>(plural: P) => Items[P][];

/** `all` says that the watches have gone down, or have come back. */
export type NamespaceChange = { plural: Watched; items: Items[Watched][] } | 'all';

/** One set of watches for a namespace, however many apps and jobs it has. Secrets are not kept. */
export class NamespaceCache {
  /** Resolves when the first listings have come, or failed. */
  readonly loaded: Promise<void>;
  private readonly subscribers = new Set<(change: NamespaceChange) => void>();
  private readonly closing = new AbortController();
  private readonly caches: { [P in Watched]: WatchCache<Items[P]> };

  constructor(private readonly api: NamespaceApi) {
    setMaxListeners(2 * WATCHED.length, this.closing.signal);
    const caches = WATCHED.map((plural) => [plural, this.cache(plural)]);
    this.caches = Object.fromEntries(caches) as typeof this.caches;
    this.loaded = Promise.all(WATCHED.map((plural) => this.caches[plural].tried)).then(() => {
      for (const plural of WATCHED) this.passOn(plural);
    });
  }

  /** Why its contents cannot be trusted just now. */
  get fault(): Error | undefined {
    return VITAL.map((plural) => this.caches[plural].fault).find(Boolean);
  }

  readonly contents: Contents = (plural) => this.caches[plural].items;

  /** Waits for the first listings, and throws if the watches are down. */
  async current(): Promise<Contents> {
    await this.loaded;
    if (this.fault) throw this.fault;
    return this.contents;
  }

  /** Announces the changes that come after the first listings. Returns what ends that. */
  subscribe(subscriber: (change: NamespaceChange) => void): () => void {
    this.subscribers.add(subscriber);
    return () => this.subscribers.delete(subscriber);
  }

  get hasSubscribers(): boolean {
    return this.subscribers.size > 0;
  }

  close(): void {
    this.closing.abort();
  }

  private passOn<P extends Watched>(plural: P): void {
    const announce = (change: NamespaceChange): void =>
      this.subscribers.forEach((subscriber) => subscriber(change));
    this.caches[plural].listener = {
      changed: (items) => announce({ plural, items }),
      faultChanged: () => announce('all'),
    };
  }

  private cache<P extends Plural>(plural: P): WatchCache<Items[P]> {
    return new WatchCache(
      {
        list: () => this.api.list(plural),
        watch: (query, onEvent, signal) => this.api.watch(plural, query, onEvent, signal),
        optional: RESOURCES[plural].optional,
      },
      this.closing.signal,
    );
  }
}
