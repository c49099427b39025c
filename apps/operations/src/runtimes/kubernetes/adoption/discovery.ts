import { Injectable } from '@nestjs/common';
import { type InputOf, listClusters, listWorkloads, Refusal, type WorkloadView } from '#contracts';
import type { Scope } from '#domain';
import { type Answer, Query } from '../../../execution/handlers.js';
import { Clusters, type Place } from '../cluster/clusters.js';
import { asRefusal } from '../cluster/errors.js';
import { Namespaces } from '../observe/namespaces.js';
import { nameOf } from '../workload/metadata.js';
import { containerOf, containersOf, replicasOf, templateOf } from '../workload/workload.js';
import { survey, type Surveyed } from './survey.js';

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
    const seen = await survey(this.clusters.api(place), input.selector).catch(asRefusal);
    if (seen instanceof Refusal) return seen;

    const { found, leftOut, notSeen } = seen;
    const appIds = new Map(claims.map(({ workload, appId }) => [workload, appId]));
    return {
      items: found.map((each) => viewOf(each, place, appIds.get(each.reference))),
      next: null,
      leftOut: leftOut.length > 0 ? leftOut : undefined,
      notSeen: notSeen.length > 0 ? notSeen : undefined,
    };
  }
}

function viewOf(
  { workload, reference, releasedBy }: Surveyed,
  place: Place,
  appId?: string,
): WorkloadView {
  const template = templateOf(workload);
  const container = containerOf(template);
  return {
    ...place,
    workload: reference,
    name: nameOf(workload),
    containers: containersOf(template).map(({ name }) => name),
    defaultContainer: container?.name,
    image: container?.image ?? '',
    replicas: replicasOf(workload),
    releasedBy,
    appId: appId ?? null,
  };
}
