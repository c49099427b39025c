import type { V1IngressBackend } from '@kubernetes/client-node';
import type { Contents } from '../cluster/namespace-cache.js';
import { nameOf, templateOf, type Workload } from './workload.js';

/** The hosts of the Ingresses and HTTPRoutes that lead, through a Service, to the workload's pods. */
export function domainsOf(workload: Workload, contents: Contents): string[] {
  const labels = templateOf(workload).metadata?.labels ?? {};
  const services = contents('services')
    .filter(({ spec }) => {
      const selector = Object.entries(spec?.selector ?? {});
      return selector.length > 0 && selector.every(([key, value]) => labels[key] === value);
    })
    .map(nameOf);

  const leadsHere = (backend?: V1IngressBackend): boolean =>
    services.includes(backend?.service?.name ?? '');
  const ofIngresses = contents('ingresses').flatMap(({ spec }) =>
    (spec?.rules ?? []).flatMap(({ host, http }) => {
      const backends = http?.paths.map(({ backend }) => backend) ?? [spec?.defaultBackend];
      return host && backends.some(leadsHere) ? [host] : [];
    }),
  );

  const here = workload.metadata?.namespace;
  const ofRoutes = contents('httproutes').flatMap(({ spec }) => {
    const leads = (spec?.rules ?? [])
      .flatMap(({ backendRefs = [] }) => backendRefs)
      .some(
        ({ kind = 'Service', namespace = here, name }) =>
          kind === 'Service' && namespace === here && services.includes(name),
      );
    return leads ? (spec?.hostnames ?? []) : [];
  });
  return [...new Set([...ofIngresses, ...ofRoutes])].sort();
}
