import type { Items } from '../cluster/items.js';
import type { Contents, Watched } from '../cluster/namespace-cache.js';
import type { Workload } from '../kinds/index.js';
import { httpRoutesTo, ingressesTo } from '../workload/domains.js';
import { nameOf } from '../workload/metadata.js';
import { policiesSelecting, servicesSelecting } from '../workload/selected.js';
import { podLabelsOf } from '../workload/selectors.js';
import { scalersOf } from '../workload/targets.js';
import { referenceOf } from '../workload/workload.js';

/** The kinds that belong to an app's spec by pointing at it, each with its resource. */
export const RELATED = {
  service: 'services',
  ingress: 'ingresses',
  httproute: 'httproutes',
  networkpolicy: 'networkpolicies',
  horizontalpodautoscaler: 'horizontalpodautoscalers',
} as const satisfies Record<string, Watched>;

export type RelatedKind = keyof typeof RELATED;
export type Related = { [Kind in RelatedKind]: Items[(typeof RELATED)[Kind]][] };

/** @param formerServices a route to one of these counts too */
export function relatedTo(
  workload: Workload,
  contents: Contents,
  formerServices: string[] = [],
): Related {
  const labels = podLabelsOf(workload);
  const service = servicesSelecting(workload, contents);
  const services = [...service.map(nameOf), ...formerServices];
  return {
    service,
    ingress: ingressesTo(services, contents),
    httproute: httpRoutesTo(services, contents),
    networkpolicy: policiesSelecting(labels, contents),
    horizontalpodautoscaler: scalersOf(contents('horizontalpodautoscalers'), referenceOf(workload)),
  };
}
