import type { KubernetesObject, V1Status } from '@kubernetes/client-node';
import { pause } from '#queue';
import { ClusterError, hasStatus } from './errors.js';
import type { Listing } from './namespace-api.js';

const WATCH_SECONDS = 600;
/** A connection that has died without a word is noticed by outliving its watch. */
const SILENCE_MS = (WATCH_SECONDS + 30) * 1000;

export interface Source<Item> {
  list(): Promise<Listing<Item>>;
  watch(
    query: Record<string, string | number | boolean>,
    onEvent: (type: string, object: unknown) => void,
    signal: AbortSignal,
  ): Promise<void>;
  /** If the cluster has no such resource, it has none of them. */
  optional?: boolean;
  /** Belay may well lack the right to it, and for good, so a refusal is retried less often. */
  dispensable?: boolean;
  /** What to keep of an object, if not all of it. */
  keep?: (item: Item) => Item;
}

export interface Listener<Item> {
  /** Is given an object as it was and as it is, or only one of these if it has come or gone. */
  changed(items: Item[]): void;
  /** The cache has a fault that it did not have, or no longer has one. */
  faultChanged(): void;
}

export const versionOf = ({ metadata }: KubernetesObject): number =>
  Number(metadata?.resourceVersion);

/**
 * One resource of one namespace, kept current by a watch. The client's own informer stops at its
 * first error, and does not say whether what it holds is current.
 */
export class WatchCache<Item extends KubernetesObject> {
  /** Why what it holds may be out of date. */
  fault?: Error = new ClusterError('The cluster has not answered yet.');
  /** Resolves when the first listing has come, or failed. */
  readonly tried: Promise<void>;
  listener?: Listener<Item>;
  /** How far it has followed the server. */
  resourceVersion = '';
  private byName = new Map<string | undefined, Item>();
  private snapshot?: Item[];

  constructor(
    private readonly source: Source<Item>,
    private readonly signal: AbortSignal,
    private readonly retryMs = 1000,
  ) {
    this.tried = new Promise((tried) => void this.run(tried));
  }

  /** The same array until something changes, so that what is derived from it can be kept. */
  get items(): Item[] {
    return (this.snapshot ??= [...this.byName.values()]);
  }

  /** Takes an object that has just been read from the server, if the watch has not come so far. */
  learn(item: Item): void {
    const was = this.byName.get(item.metadata?.name);
    if (!was || versionOf(item) <= Math.max(Number(this.resourceVersion), versionOf(was))) return;
    this.byName.set(item.metadata?.name, this.kept(item));
    this.snapshot = undefined;
    this.announce(was, item);
  }

  private async run(tried: () => void): Promise<void> {
    while (!this.signal.aborted) {
      let patience = 1;
      try {
        const { items, metadata } = await this.source.list();
        this.resourceVersion = metadata?.resourceVersion ?? '';
        this.hold(items.map((item) => this.kept(item)));
        tried();
        await this.follow();
      } catch (error) {
        if (this.source.optional && hasStatus(error, 404)) {
          this.hold([]);
          patience = 60;
        } else if (!hasStatus(error, 410)) {
          this.setFault(error as Error);
          if (hasStatus(error, 401, 403)) patience = this.source.dispensable ? 15 : 5;
        }
        tried();
      }
      await pause(this.retryMs * patience, this.signal);
    }
    tried();
  }

  private kept(item: Item): Item {
    return this.source.keep?.(item) ?? item;
  }

  private hold(items: Item[]): void {
    const before = this.byName;
    this.byName = new Map(items.map((item) => [item.metadata?.name, item]));
    this.snapshot = undefined;
    for (const name of new Set([...before.keys(), ...this.byName.keys()])) {
      const [was, is] = [before.get(name), this.byName.get(name)];
      if (was?.metadata?.resourceVersion !== is?.metadata?.resourceVersion) this.announce(was, is);
    }
    this.setFault(undefined);
  }

  private setFault(fault: Error | undefined): void {
    const changed = Boolean(fault) !== Boolean(this.fault);
    this.fault = fault;
    if (changed) this.listener?.faultChanged();
  }

  private announce(...items: (Item | undefined)[]): void {
    this.listener?.changed(items.filter((item) => item !== undefined));
  }

  /** Goes from watch to watch, until one fails and all must be listed again. */
  private async follow(): Promise<void> {
    let failure: ClusterError | undefined;
    const onEvent = (type: string, object: unknown): void => {
      if (type === 'ERROR') {
        // 410 Gone comes this way, inside a 200, and the server then ends the watch.
        const { message = 'The watch failed.', code } = object as V1Status;
        failure = new ClusterError(message, code);
        return;
      }
      const item = this.kept(object as Item);
      this.resourceVersion = item.metadata?.resourceVersion ?? this.resourceVersion;
      if (type === 'BOOKMARK') return;
      const was = this.byName.get(item.metadata?.name);
      // It has learnt of a later one.
      if (was && versionOf(was) > versionOf(item)) return;
      this.snapshot = undefined;
      if (type === 'DELETED') this.byName.delete(item.metadata?.name);
      else this.byName.set(item.metadata?.name, item);
      this.announce(was, item);
    };

    while (!this.signal.aborted) {
      const { resourceVersion } = this;
      const query = { resourceVersion, allowWatchBookmarks: true, timeoutSeconds: WATCH_SECONDS };
      const silence = new AbortController();
      const timer = setTimeout(() => silence.abort(), SILENCE_MS).unref();
      await this.source
        .watch(query, onEvent, AbortSignal.any([this.signal, silence.signal]))
        .finally(() => clearTimeout(timer));
      if (failure) throw failure;
      // A server that ends every watch at once is not to be hammered.
      await pause(this.retryMs / 10, this.signal);
    }
  }
}
