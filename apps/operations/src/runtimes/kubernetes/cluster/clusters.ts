import { existsSync } from 'node:fs';
import type { KubeConfig } from '@kubernetes/client-node';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Settings } from '#settings';
import { ClusterError } from './errors.js';
import type { HoldsLease, NamespaceApi } from './namespace-api.js';
import { NamespaceCache } from './namespace-cache.js';

const TOKEN_FILE = '/var/run/secrets/kubernetes.io/serviceaccount/token';
const IDLE_MS = 5 * 60_000;

export interface Place {
  cluster: string;
  namespace: string;
}

/** The cluster that Belay runs in, and the contexts of its kubeconfig. */
@Injectable()
export class Clusters implements OnModuleInit, OnApplicationShutdown {
  private configs = new Map<string, KubeConfig>();
  private Api?: typeof NamespaceApi;
  private readonly caches = new Map<string, { cache: NamespaceCache; idle: NodeJS.Timeout }>();

  constructor(private readonly settings: Settings) {}

  /** The client takes most of a second to load, which a Belay with no cluster is spared. */
  async onModuleInit(): Promise<void> {
    const { KUBECONFIG } = this.settings.env;
    const inCluster = Boolean(process.env.KUBERNETES_SERVICE_HOST) && existsSync(TOKEN_FILE);
    if (KUBECONFIG === undefined && !inCluster) return;
    this.Api = (await import('./namespace-api.js')).NamespaceApi;
    this.configs = (await import('./kubeconfig.js')).loadClusters(KUBECONFIG, inCluster);
  }

  onApplicationShutdown(): void {
    for (const key of this.caches.keys()) this.close(key);
  }

  /** The default one first. */
  get names(): string[] {
    return [...this.configs.keys()];
  }

  /** Two contexts may well lead to one cluster. */
  areSame(one: string, other: string): boolean {
    return this.serverOf(one) === this.serverOf(other);
  }

  isSamePlace(one: Place, other: Place): boolean {
    return one.namespace === other.namespace && this.areSame(one.cluster, other.cluster);
  }

  /** Names a Service among those of all clusters. It ends in the Service's own name. */
  addressOf({ cluster, namespace }: Place, service: string): string {
    return `${this.serverOf(cluster)} ${namespace}/${service}`;
  }

  /** The name of the Service that has this address, if that is in this place. */
  serviceAt(place: Place, address: string): string | undefined {
    const prefix = this.addressOf(place, '');
    return address.startsWith(prefix) ? address.slice(prefix.length) : undefined;
  }

  /** Without `holdsLease` it can only read. */
  api({ cluster, namespace }: Place, holdsLease?: HoldsLease): NamespaceApi {
    const config = this.configs.get(cluster);
    if (config && this.Api) return new this.Api(config, namespace, holdsLease);
    throw new ClusterError(`Belay has no credentials for the cluster "${cluster}".`, 401);
  }

  /** Watches a namespace from the first time that it is asked for, until it has long had no use. */
  cache(place: Place): NamespaceCache {
    const key = `${place.namespace} ${place.cluster}`;
    const known = this.caches.get(key);
    known?.idle.refresh();
    if (known) return known.cache;
    const cache = new NamespaceCache(this.api(place));
    const idle: NodeJS.Timeout = setTimeout(
      () => (cache.hasSubscribers ? idle.refresh() : this.close(key)),
      IDLE_MS,
    ).unref();
    this.caches.set(key, { cache, idle });
    return cache;
  }

  private serverOf(name: string): string {
    return this.configs.get(name)?.getCurrentCluster()?.server ?? name;
  }

  private close(key: string): void {
    const known = this.caches.get(key);
    clearTimeout(known?.idle);
    known?.cache.close();
    this.caches.delete(key);
  }
}
