import type { V1Ingress, V1IngressRule } from '@kubernetes/client-node';
import type { HttpRoute } from '../cluster/items.js';
import type { Contents } from '../cluster/namespace-cache.js';
import type { Workload } from '../kinds/index.js';
import { indexBy } from './indexes.js';
import { nameOf } from './metadata.js';
import { servicesSelecting } from './selected.js';

/** The hosts of the Ingresses and HTTPRoutes that lead, through a Service, to the workload's pods. */
export function domainsOf(workload: Workload, contents: Contents): string[] {
  const services = servicesSelecting(workload, contents).map(nameOf);
  const leadHere = (names: string[]): boolean => names.some((name) => services.includes(name));

  const ofIngresses = ingressesTo(services, contents).flatMap((ingress) =>
    (ingress.spec?.rules ?? []).flatMap((rule) =>
      rule.host && leadHere(servicesOfRule(ingress, rule)) ? [rule.host] : [],
    ),
  );
  const ofRoutes = httpRoutesTo(services, contents).flatMap(({ spec }) => spec?.hostnames ?? []);
  return [...new Set([...ofIngresses, ...ofRoutes])].sort();
}

export const servicesOfIngress = (ingress: V1Ingress): string[] =>
  [{}, ...(ingress.spec?.rules ?? [])].flatMap((rule) => servicesOfRule(ingress, rule));

function servicesOfRule({ spec }: V1Ingress, { http }: V1IngressRule): string[] {
  const backends = http?.paths.map(({ backend }) => backend) ?? [spec?.defaultBackend];
  return backends.flatMap((backend) => backend?.service?.name ?? []);
}

/** Those in the route's own namespace. */
export function servicesOfRoute({ metadata, spec }: HttpRoute): string[] {
  const here = metadata?.namespace;
  return (spec?.rules ?? [])
    .flatMap(({ backendRefs = [] }) => backendRefs)
    .filter(({ kind = 'Service', namespace = here }) => kind === 'Service' && namespace === here)
    .map(({ name }) => name);
}

const ingresses = indexBy(servicesOfIngress);
const httpRoutes = indexBy(servicesOfRoute);

export const ingressesTo = (services: string[], contents: Contents): V1Ingress[] =>
  ingresses(contents('ingresses'), ...services);

export const httpRoutesTo = (services: string[], contents: Contents): HttpRoute[] =>
  httpRoutes(contents('httproutes'), ...services);
