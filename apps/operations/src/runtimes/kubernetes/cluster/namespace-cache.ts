import { setMaxListeners } from 'node:events';
import type { WorkloadKind } from '#contracts';
import { kindOf } from '#domain';
import type { Items } from './items.js';
import { describeRight } from './rights.js';
import { WarningCache } from './warning-cache.js';
import { WatchCache } from './watch-cache.js';
import type { NamespaceApi } from './namespace-api.js';
import { ALSO_NEEDED, WORKLOAD_PLURALS } from './resources.js';
import { watchSource } from './watch-source.js';
import { WriteRights } from './write-rights.js';

/** Health and rollouts are judged by these. */
const VITAL = [
  'deployments',
  'statefulsets',
  'replicasets',
  'controllerrevisions',
  'pods',
] as const;
const WATCHED = [
  ...VITAL,
  'daemonsets',
  'cronjobs',
  'jobs',
  'services',
  'ingresses',
  'httproutes',
  'scaledobjects',
  'canaries',
  'rollouts',
  'configmaps',
  'secrets',
  'networkpolicies',
  'horizontalpodautoscalers',
] as const;

export type Watched = (typeof WATCHED)[number];

/** What is in a namespace, as plain data. */
export type Contents = <P extends Watched>(plural: P) => Items[P][];

/** `all` says that the watches have gone down or have come back, or that Belay's rights have changed. */
export type NamespaceChange = { plural: Watched; items: Items[Watched][] } | 'all';

/** One set of watches for a namespace, however many apps and jobs it has. */
export class NamespaceCache {
  /** Resolves when the first listings have come, or failed. */
  readonly loaded: Promise<void>;
  readonly warnings: WarningCache;
  private readonly subscribers = new Set<(change: NamespaceChange) => void>();
  private readonly closing = new AbortController();
  private readonly caches: { [P in Watched]: WatchCache<Items[P]> };
  private readonly rights: WriteRights;

  constructor(api: NamespaceApi) {
    const { signal } = this.closing;
    setMaxListeners(2 * WATCHED.length + 3, signal);
    const caches = WATCHED.map((plural) => [
      plural,
      new WatchCache(watchSource(api, plural), signal),
    ]);
    this.caches = Object.fromEntries(caches) as typeof this.caches;
    this.rights = new WriteRights(api, signal);
    this.warnings = new WarningCache(api, signal);
    const parts = [this.rights, ...Object.values(this.caches)];
    this.loaded = Promise.all(parts.map(({ tried }) => tried)).then(() => {
      for (const plural of WATCHED) this.passOn(plural);
      this.rights.onChange = () => this.announce('all');
    });
  }

  /** Why what it holds of a workload, such as `deployment/web`, cannot be trusted just now. */
  faultFor(workload: string): Error | undefined {
    const needed = [...VITAL, ...(ALSO_NEEDED[kindOf(workload)] ?? [])];
    return needed.map((plural) => this.caches[plural].fault).find(Boolean);
  }

  /** Of a Secret it holds only the name and the version. */
  readonly contents: Contents = (plural) => this.caches[plural].items;

  /** Why these cannot be seen. What the cache holds of them then says nothing. */
  faultOf(plural: Watched): Error | undefined {
    return this.caches[plural].fault;
  }

  /** The rights that a job on a workload of this kind needs, and that Belay lacks. */
  lackingFor(kind: WorkloadKind): string[] {
    const others: string[] = Object.values(WORKLOAD_PLURALS).filter(
      (plural) => plural !== WORKLOAD_PLURALS[kind],
    );
    return this.rights.lacking
      .filter(({ resource }) => !others.includes(resource))
      .map(describeRight);
  }

  learn<P extends Watched>(plural: P, item: Items[P]): void {
    this.caches[plural].learn(item);
  }

  versionOf(plural: Watched): number {
    return Number(this.caches[plural].resourceVersion);
  }

  /** Waits for the first listings, and throws if the watches for that workload are down. */
  async current(workload: string): Promise<Contents> {
    await this.loaded;
    const fault = this.faultFor(workload);
    if (fault) throw fault;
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

  private announce(change: NamespaceChange): void {
    for (const subscriber of this.subscribers) subscriber(change);
  }

  private passOn<P extends Watched>(plural: P): void {
    this.caches[plural].listener = {
      changed: (items) => this.announce({ plural, items }),
      faultChanged: () => this.announce('all'),
    };
  }
}
