import { Injectable } from '@nestjs/common';
import { type InputOf, listClusters, listWorkloads, Refusal, type WorkloadView } from '#contracts';
import type { Scope } from '#domain';
import { type Answer, Query } from '../../execution/handlers.js';
import { Clusters, type Place } from './cluster/clusters.js';
import { asRefusal } from './cluster/errors.js';
import { Namespaces } from './observe/namespaces.js';
import {
  asWorkload,
  containerOf,
  containersOf,
  nameOf,
  replicasOf,
  templateOf,
  type Workload,
  type WorkloadPlural,
} from './workload/workload.js';

/** What there is to adopt. */
@Injectable()
export class Discovery {
  constructor(
    private readonly clusters: Clusters,
    private readonly namespaces: Namespaces,
  ) {}

  @Query(listClusters)
  async listClusters(): Answer<typeof listClusters> {
    const items = this.clusters.names.map((name, index) => ({ name, default: index === 0 }));
    return { items, next: null };
  }

  @Query(listWorkloads)
  async listWorkloads(
    input: InputOf<typeof listWorkloads>,
    scope: Scope,
  ): Answer<typeof listWorkloads> {
    const place = this.namespaces.locate(input);
    if (place instanceof Refusal) return place;
    const claims = await this.namespaces.claims(scope.organizationId, place);
    if (claims instanceof Refusal) return claims;

    const list = async (plural: WorkloadPlural): Promise<Workload[]> => {
      const { items } = await this.clusters
        .api(place)
        .list(plural, { labelSelector: input.selector });
      return items.map((item) => asWorkload(plural, item));
    };
    const found = await Promise.all([list('deployments'), list('statefulsets')]).catch(asRefusal);
    if (found instanceof Refusal) return found;
    const items = found.flat().map((workload) => {
      const view = viewOf(workload, place);
      return {
        ...view,
        appId: claims.find((claim) => claim.workload === view.workload)?.appId ?? null,
      };
    });
    return { items, next: null };
  }
}

function viewOf(workload: Workload, place: Place): Omit<WorkloadView, 'appId'> {
  const template = templateOf(workload);
  return {
    ...place,
    workload: `${workload.kind.toLowerCase()}/${nameOf(workload)}`,
    name: nameOf(workload),
    containers: containersOf(template).map(({ name }) => name),
    image: containerOf(template)?.image ?? '',
    replicas: replicasOf(workload),
  };
}
