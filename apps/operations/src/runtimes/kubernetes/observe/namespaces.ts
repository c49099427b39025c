import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Refusal } from '#contracts';
import { AdoptedApps, type Claim, type ClusterNamespace } from '#store';
import { Clusters, type Place } from '../cluster/clusters.js';
import { describeRight, type Right, RIGHTS, type Role } from '../cluster/rights.js';

const RIGHTS_KEPT_MS = 30_000;

/** Whether an organization, and Belay itself, may work in a namespace. */
@Injectable()
export class Namespaces {
  /** Many adoptions at once share one review. */
  private readonly reviews = new LRUCache<string, Promise<Right[]>>({
    max: 100,
    ttl: RIGHTS_KEPT_MS,
  });

  constructor(
    private readonly clusters: Clusters,
    private readonly adopted: AdoptedApps,
  ) {}

  /** With the default cluster filled in. */
  locate({ cluster, namespace }: { cluster?: string; namespace: string }): Place | Refusal {
    const { names } = this.clusters;
    const found = cluster === undefined ? names[0] : names.find((name) => name === cluster);
    if (found !== undefined) return { cluster: found, namespace };
    const message = `There is no such cluster. Belay knows: ${names.join(', ') || 'none'}.`;
    return new Refusal('runtime-unavailable', message);
  }

  /** A namespace belongs to an organization for as long as that has an app there. */
  async ownerRefusal(organizationId: string, place: Place): Promise<Refusal | undefined> {
    const holders = await this.adopted.holders(this.underAllNames(place));
    if (holders.every((id) => id === organizationId)) return undefined;
    return new Refusal('name-taken', 'That namespace belongs to another organization.');
  }

  /** The apps in a namespace, or that of one workload. */
  async claims(
    organizationId: string,
    place: Place,
    workload?: string,
  ): Promise<Claim[] | Refusal> {
    return (
      (await this.ownerRefusal(organizationId, place)) ??
      this.adopted.claims(this.underAllNames(place), workload)
    );
  }

  /** Unless it is refused, the workload stays free until the transaction ends. */
  async reserve(
    organizationId: string,
    place: Place & { workload: string },
  ): Promise<Refusal | undefined> {
    await this.adopted.lock(place.namespace);
    const claims = await this.claims(organizationId, place, place.workload);
    if (claims instanceof Refusal) return claims;
    return claims[0] && new Refusal('name-taken', 'That workload already belongs to an app.');
  }

  /** Names all that Belay lacks there, before any job can meet it. */
  async rightsRefusal(
    place: Place,
    role: Role = 'managed-namespace',
    rights: Right[] = RIGHTS[role],
  ): Promise<Refusal | undefined> {
    const key = `${rights.map(describeRight).join()} ${place.namespace} ${place.cluster}`;
    const review = this.reviews.get(key) ?? this.clusters.api(place).denied(rights);
    if (!this.reviews.has(key)) this.reviews.set(key, review);
    let granted = false;
    try {
      const missing = await review;
      granted = missing.length === 0;
      if (granted) return undefined;
      return new Refusal(
        'runtime-unavailable',
        `In that namespace Belay may not: ${missing.map(describeRight).join(', ')}. Apply k8s/${role} there.`,
      );
    } finally {
      if (!granted) this.reviews.delete(key);
    }
  }

  private underAllNames({ cluster, namespace }: Place): ClusterNamespace {
    const others = this.clusters.names.filter((name) => this.clusters.areSame(name, cluster));
    return { clusters: [...new Set([cluster, ...others])], namespace };
  }
}
