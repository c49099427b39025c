import type { KubernetesObject } from '@kubernetes/client-node';
import type { Contents, Watched } from '../cluster/namespace-cache.js';
import type { Items } from '../cluster/resources.js';
import type { Workload } from '../kinds/index.js';
import { servicesOfIngress, servicesOfRoute } from '../workload/domains.js';
import { nameOf } from '../workload/metadata.js';
import { matches, podLabelsOf, selects } from '../workload/selectors.js';
import { scaleTargetOf } from '../workload/workload.js';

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
  const service = contents('services').filter((each) => selects(each, labels));
  const services = [...service.map(nameOf), ...formerServices];
  const leadHere = (names: string[]): boolean => names.some((name) => services.includes(name));
  return {
    service,
    ingress: contents('ingresses').filter((each) => leadHere(servicesOfIngress(each))),
    httproute: contents('httproutes').filter((each) => leadHere(servicesOfRoute(each))),
    networkpolicy: contents('networkpolicies').filter(({ spec }) =>
      matches(spec?.podSelector ?? {}, labels),
    ),
    horizontalpodautoscaler: contents('horizontalpodautoscalers').filter((scaler) => {
      const { kind, name } = scaleTargetOf(scaler);
      return kind === workload.kind && name === nameOf(workload);
    }),
  };
}

export const named = <Item extends KubernetesObject>(
  items: Item[],
  name: string,
): Item | undefined => items.find((item) => nameOf(item) === name);
