import type { KubernetesObject, V1Service } from '@kubernetes/client-node';
import { isAttached, objectsOf, type Snapshot, type SpecObject } from '#domain';
import type { Contents } from '../cluster/namespace-cache.js';
import type { Workload } from '../kinds/index.js';
import { annotationsOf, named, nameOf } from '../workload/metadata.js';
import { workloadsBehind } from '../workload/selected.js';
import { leadsTo } from '../workload/selectors.js';
import { identityOf } from './identity.js';
import { type Related, RELATED, type RelatedKind, relatedTo } from './related.js';
import {
  type Backends,
  backendsOfHttpRoute,
  backendsOfIngress,
  ELSEWHERE,
  serviceOf,
} from './routes.js';

export interface RouteValue {
  routes: Backends;
}

interface Context {
  workload: Workload;
  contents: Contents;
  /** The names of the Services that select it, or did. */
  services: string[];
  /** What the earlier snapshots had of the object. */
  earlier: SpecObject[];
}

/** Tools write these for themselves, at every upgrade. */
const BOOKKEEPING =
  /^(belay\/(repair|overridden)|kustomize\.toolkit\.fluxcd\.io\/reconcile|kubectl\.kubernetes\.io\/last-applied-configuration|meta\.helm\.sh\/|argocd\.argoproj\.io\/|kapp\.k14s\.io\/|cloud\.google\.com\/neg-status|ingress\.kubernetes\.io\/(backends|forwarding-rule|target-proxy|url-map)|field\.cattle\.io\/)/;

const metadataOf = (object: KubernetesObject): object => ({
  annotations: Object.fromEntries(
    Object.entries(annotationsOf(object)).filter(([key]) => !BOOKKEEPING.test(key)),
  ),
});

const OBJECTS: {
  [Kind in RelatedKind]: (item: Related[Kind][number], context: Context) => SpecObject;
} = {
  service: serviceObject,
  ingress(ingress, context) {
    const { ingressClassName, tls } = ingress.spec ?? {};
    return routeObject(ingress, { ingressClassName, tls }, backendsOfIngress(ingress), context);
  },
  httproute: (route, context) =>
    routeObject(route, { parentRefs: route.spec?.parentRefs }, backendsOfHttpRoute(route), context),
  networkpolicy: ({ spec }) => ({ value: { spec } }),
  horizontalpodautoscaler: ({ spec }) => ({
    value: { spec: { minReplicas: spec?.minReplicas, maxReplicas: spec?.maxReplicas } },
  }),
};

function serviceObject(service: V1Service, { workload, contents }: Context): SpecObject {
  // The server allots these, and allots others when the Service is made again.
  const {
    clusterIP,
    clusterIPs: _ips,
    ipFamilies: _families,
    healthCheckNodePort: _port,
    ...spec
  } = service.spec ?? {};
  const isOthers = !leadsTo(service, workload) && workloadsBehind(service, contents).length > 0;
  return {
    value: {
      metadata: metadataOf(service),
      spec: { ...spec, ...(clusterIP === 'None' && { clusterIP }) },
    },
    ...(isOthers && { shared: ['selector'] }),
  };
}

/** A Service's value has its spec, without what the server allots. */
const restOf = (kind: RelatedKind, item: KubernetesObject & { spec?: object }): object => ({
  ...identityOf(item),
  spec: kind === 'service' ? undefined : item.spec,
});

/** Of a route that several apps share, only the hosts and paths that lead to this one, or did. */
function routeObject(
  route: KubernetesObject,
  spec: object,
  all: Backends,
  { services, earlier, contents }: Context,
): SpecObject {
  const isOwn = (backend: string): boolean => services.includes(serviceOf(backend));
  const wasOwn = (place: string): boolean =>
    earlier.some(({ value }) => (value as Partial<RouteValue>).routes?.[place]?.some(isOwn));
  // A Service that does not exist is nobody's, so its name can be shown.
  const shown = (backend: string): string =>
    isOwn(backend) || !named(contents('services'), serviceOf(backend)) ? backend : ELSEWHERE;

  const own = Object.entries(all).filter(
    ([place, backends]) => backends.some(isOwn) || wasOwn(place),
  );
  const routes = Object.fromEntries(own.map(([place, backends]) => [place, backends.map(shown)]));
  const isShared = own.length < Object.keys(all).length;
  return {
    value: { metadata: metadataOf(route), spec, routes },
    ...(isShared && { shared: ['metadata', 'tls'] }),
  };
}

/**
 * The Services, routes, policies and autoscalers that point at a workload. Those that did in an earlier
 * snapshot stay, so that it shows what became of them.
 */
export function relatedObjects(
  kinds: RelatedKind[],
  workload: Workload,
  contents: Contents,
  earlier: Snapshot[],
): [string, SpecObject][] {
  const formerly = (kind: string): string[] =>
    earlier
      .flatMap((snapshot) => objectsOf(snapshot, kind).filter(isAttached))
      .map(({ name }) => name);
  const related = relatedTo(workload, contents, formerly('service'));
  const services = [...related.service.map(nameOf), ...formerly('service')];

  const objectOf = <Kind extends RelatedKind>(kind: Kind, name: string): SpecObject => {
    const before = earlier.flatMap(({ objects }) => objects[`${kind}/${name}`] ?? []);
    const item = named<KubernetesObject>(contents(RELATED[kind]), name);
    if (!item) return { value: {}, ...before[0], missing: true };
    const object = {
      ...OBJECTS[kind](item, { workload, contents, services, earlier: before }),
      rest: restOf(kind, item),
    };
    return named<KubernetesObject>(related[kind], name) ? object : { ...object, detached: true };
  };
  return kinds.flatMap((kind) => {
    const names = new Set([...related[kind].map(nameOf), ...formerly(kind)]);
    return [...names]
      .sort()
      .map((name): [string, SpecObject] => [`${kind}/${name}`, objectOf(kind, name)]);
  });
}
