import type { V1Ingress, V1IngressBackend } from '@kubernetes/client-node';
import type { HttpRoute } from '../cluster/items.js';

/** Each host and path that a route has, with where it leads: `service:port`, or several of those. */
export type Backends = Record<string, string[]>;

/** Stands for a backend that is some other app's. */
export const ELSEWHERE = 'another Service';

export const serviceOf = (backend: string): string => backend.split(':', 1)[0] ?? '';

function ofIngressBackend({ service }: V1IngressBackend): string[] {
  return service ? [`${service.name}:${service.port?.number ?? service.port?.name}`] : [ELSEWHERE];
}

export function backendsOfIngress({ spec }: V1Ingress): Backends {
  const entries = (spec?.rules ?? []).flatMap(({ host = '*', http }) =>
    (http?.paths ?? []).map(
      ({ path = '/', backend }) => [host + path, ofIngressBackend(backend)] as const,
    ),
  );
  const fallback = spec?.defaultBackend && { default: ofIngressBackend(spec.defaultBackend) };
  return { ...Object.fromEntries(entries), ...fallback };
}

export function backendsOfHttpRoute({ metadata, spec }: HttpRoute): Backends {
  const here = metadata?.namespace;
  const backends: Backends = {};
  for (const { matches = [{}], backendRefs = [] } of spec?.rules ?? []) {
    const targets = backendRefs.map(({ kind = 'Service', namespace = here, name, port }) =>
      kind === 'Service' && namespace === here ? `${name}:${port}` : ELSEWHERE,
    );
    for (const host of spec?.hostnames ?? ['*']) {
      for (const place of matches.map(({ path }) => host + (path?.value ?? '/'))) {
        backends[place] = [...new Set([...(backends[place] ?? []), ...targets])];
      }
    }
  }
  return backends;
}
