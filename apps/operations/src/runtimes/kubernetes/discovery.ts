import { Injectable } from '@nestjs/common';
import {
  type InputOf,
  listClusters,
  listWorkloads,
  Refusal,
  WORKLOAD_KINDS,
  type WorkloadKind,
  type WorkloadView,
} from '#contracts';
import type { Scope } from '#domain';
import { type Answer, Query } from '../../execution/handlers.js';
import { Clusters, type Place } from './cluster/clusters.js';
import { asRefusal } from './cluster/errors.js';
import { WORKLOAD_PLURALS } from './cluster/resources.js';
import { Namespaces } from './observe/namespaces.js';
import type { Workload } from './kinds/index.js';
import { nameOf } from './workload/metadata.js';
import {
  asWorkload,
  containerOf,
  containersOf,
  replicasOf,
  templateOf,
  referenceTo,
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

    const list = async (kind: WorkloadKind): Promise<Workload[]> => {
      const { items } = await this.clusters
        .api(place)
        .list(WORKLOAD_PLURALS[kind], { labelSelector: input.selector });
      return items.map((item) => asWorkload(kind, item));
    };
    const found = await Promise.all(WORKLOAD_KINDS.map(list)).catch(asRefusal);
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
    workload: referenceTo({ kind: workload.kind, name: nameOf(workload) }),
    name: nameOf(workload),
    containers: containersOf(template).map(({ name }) => name),
    image: containerOf(template)?.image ?? '',
    replicas: replicasOf(workload),
  };
}
