import { setMaxListeners } from 'node:events';
import { WatchCache } from './watch-cache.js';
import type { NamespaceApi } from './namespace-api.js';
import { type Items, type Plural, RESOURCES } from './resources.js';

/** Health and rollouts are judged by these. */
const VITAL = [
  'deployments',
  'statefulsets',
  'replicasets',
  'controllerrevisions',
  'pods',
] as const;
const WATCHED = [...VITAL, 'services', 'ingresses', 'httproutes', 'scaledobjects'] as const;

export type Watched = (typeof WATCHED)[number];

/** What is in a namespace, as plain data. */
export type Contents = <P extends Watched>(plural: P) => Items[P][];

/** One set of watches for a namespace, however many apps and jobs it has. Secrets are not kept. */
export class NamespaceCache {
  /** The first listings are still awaited. */
  loading = true;
  private readonly loaded: Promise<void>;
  private readonly closing = new AbortController();
  private readonly caches: { [P in Watched]: WatchCache<Items[P]> };

  constructor(private readonly api: NamespaceApi) {
    setMaxListeners(2 * WATCHED.length, this.closing.signal);
    const caches = WATCHED.map((plural) => [plural, this.cache(plural)]);
    this.caches = Object.fromEntries(caches) as typeof this.caches;
    this.loaded = Promise.all(WATCHED.map((plural) => this.caches[plural].tried)).then(() => {
      this.loading = false;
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

  close(): void {
    this.closing.abort();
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
