import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Refusal } from '#contracts';
import { AdoptedApps, type Claim } from '#store';
import { Clusters, type Place } from '../cluster/clusters.js';
import { describeRight, type Right, RIGHTS, type Role } from '../cluster/resources.js';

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

  /** The apps in a namespace. It belongs to an organization for as long as that has one there. */
  async claims(
    organizationId: string,
    place: Place,
    { lock = false } = {},
  ): Promise<Claim[] | Refusal> {
    const { cluster, namespace } = place;
    const all = await (lock ? this.adopted.lockClaims(namespace) : this.adopted.claims(namespace));
    const here = all.filter((claim) => this.clusters.areSame(claim.cluster, cluster));
    if (here.every((claim) => claim.organizationId === organizationId)) return here;
    return new Refusal('name-taken', 'That namespace belongs to another organization.');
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
}
