import { setMaxListeners } from 'node:events';
import type { CoreV1Event, KubernetesObject } from '@kubernetes/client-node';
import type { WorkloadKind } from '#contracts';
import { kindOf } from '#domain';
import { ClusterError } from './errors.js';
import { WatchCache } from './watch-cache.js';
import type { NamespaceApi } from './namespace-api.js';
import {
  ALSO_NEEDED,
  describeRight,
  type Items,
  type Plural,
  RESOURCES,
  rightsOn,
  WORKLOAD_PLURALS,
} from './resources.js';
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

/** Helm keeps each release in a Secret of up to a megabyte, which no pod uses. */
const NOT_HELMS = { fieldSelector: 'type!=helm.sh/release.v1' };
const WARNINGS_KEPT_MS = 1000;

export type Watched = (typeof WATCHED)[number];

/** What is in a namespace, as plain data. */
export type Contents = <P extends Watched>(plural: P) => Items[P][];

/** `all` says that the watches have gone down or have come back, or that Belay's rights have changed. */
export type NamespaceChange = { plural: Watched; items: Items[Watched][] } | 'all';

/** One set of watches for a namespace, however many apps and jobs it has. */
export class NamespaceCache {
  /** Resolves when the first listings have come, or failed. */
  readonly loaded: Promise<void>;
  private readonly subscribers = new Set<(change: NamespaceChange) => void>();
  private readonly closing = new AbortController();
  private readonly caches: { [P in Watched]: WatchCache<Items[P]> };
  private readonly rights: WriteRights;
  private listed?: { warnings: Promise<CoreV1Event[]>; until: number };

  constructor(private readonly api: NamespaceApi) {
    setMaxListeners(2 * WATCHED.length + 1, this.closing.signal);
    const caches = WATCHED.map((plural) => [plural, this.cache(plural)]);
    this.caches = Object.fromEntries(caches) as typeof this.caches;
    this.rights = new WriteRights(api, this.closing.signal);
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

  versionOf(plural: Watched): number {
    return Number(this.caches[plural].resourceVersion);
  }

  /** Events are many and seldom needed, so they are not watched. Those who ask together share a listing. */
  warnings(): Promise<CoreV1Event[]> {
    if (!this.listed || performance.now() > this.listed.until) {
      const listing = this.api.list('events', { fieldSelector: 'type=Warning' });
      const until = performance.now() + WARNINGS_KEPT_MS;
      this.listed = { warnings: listing.then(({ items }) => items), until };
    }
    return this.listed.warnings;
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

  private cache<P extends Plural>(plural: P): WatchCache<Items[P]> {
    const { optional, ability } = RESOURCES[plural];
    const isSecrets = plural === 'secrets';
    const selectors = isSecrets ? NOT_HELMS : {};
    return new WatchCache<Items[P]>(
      {
        list: async () => {
          if (ability) await this.mustWatch(plural);
          return this.api.list(plural, selectors);
        },
        watch: (query, onEvent, signal) =>
          this.api.watch(plural, { ...query, ...selectors }, onEvent, signal),
        optional,
        dispensable: ability !== undefined,
        keep: isSecrets ? nameAndVersion : undefined,
      },
      this.closing.signal,
    );
  }

  /** With the right to list and not to watch, everything would be listed again and again. */
  private async mustWatch(plural: Plural): Promise<void> {
    const denied = await this.api.denied(rightsOn(plural, ['watch']));
    if (denied.length > 0) throw new ClusterError(`Belay may not watch ${plural}.`, 403);
  }
}

/** An annotation may hold a copy of the data, so those go too. */
const nameAndVersion = <Item extends KubernetesObject>({ metadata }: Item): Item =>
  ({ metadata: { name: metadata?.name, resourceVersion: metadata?.resourceVersion } }) as Item;
