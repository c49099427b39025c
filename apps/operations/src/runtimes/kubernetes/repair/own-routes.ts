import type { V1IngressRule, V1IngressSpec } from '@kubernetes/client-node';
import type { HttpRoute } from '../cluster/items.js';
import { backendsOfHttpRoute } from '../spec/routes.js';

type RouteSpec = V1IngressSpec | NonNullable<HttpRoute['spec']>;

/**
 * A route's spec without the rules of other apps, which a merge then leaves as they are.
 *
 * @param places the hosts and paths that are this app's, or were
 * @param live the route's spec as it is now
 */
export const ownPartOf = (
  kind: string,
  spec: RouteSpec,
  places: string[],
  live?: RouteSpec,
): RouteSpec =>
  kind === 'ingress'
    ? ofIngress(spec as V1IngressSpec, places, live as V1IngressSpec | undefined)
    : ofHttpRoute(spec as NonNullable<HttpRoute['spec']>, places);

/** The same routes, with one rule for each host, by which a merge tells the rules apart. */
export function withRulePerHost(spec: V1IngressSpec): V1IngressSpec {
  const { rules = [] } = spec;
  const hosts = [...new Set(rules.map(({ host }) => host))];
  if (hosts.length === rules.length) return spec;
  const ruleFor = (host?: string): V1IngressRule => {
    const paths = rules.flatMap((rule) => (rule.host === host && rule.http?.paths) || []);
    return paths.length > 0 ? { host, http: { paths } } : { host };
  };
  return { ...spec, rules: hosts.map(ruleFor) };
}

function ofIngress(spec: V1IngressSpec, places: string[], live: V1IngressSpec = {}): V1IngressSpec {
  const isOwn = (host = '*', path = '/'): boolean => places.includes(host + path);
  // A host that others use too is on both sides, so that its rule is neither added nor removed whole.
  const shared = (withRulePerHost(live).rules ?? []).filter(({ host, http }) =>
    http?.paths.some(({ path }) => !isOwn(host, path)),
  );
  const own = (withRulePerHost(spec).rules ?? []).flatMap(({ host, http }) => {
    const paths = http?.paths.filter(({ path }) => isOwn(host, path)) ?? [];
    return paths.length > 0 ? [{ host, http: { paths } }] : [];
  });
  const empty = shared
    .filter(({ host }) => !own.some((rule) => rule.host === host))
    .map(({ host }) => ({ host, http: { paths: [] } }));
  const rules = [...own, ...empty];
  return {
    ...spec,
    defaultBackend: places.includes('default') ? spec.defaultBackend : undefined,
    rules: rules.length > 0 ? rules : undefined,
  };
}

function ofHttpRoute(spec: NonNullable<HttpRoute['spec']>, places: string[]): RouteSpec {
  const placesOf = (rule: object): string[] =>
    Object.keys(backendsOfHttpRoute({ spec: { ...spec, rules: [rule] } }));
  return {
    ...spec,
    rules: spec.rules?.filter((rule) => placesOf(rule).some((place) => places.includes(place))),
  };
}
