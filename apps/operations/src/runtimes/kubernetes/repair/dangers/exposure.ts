import type { V1IngressSpec, V1Service } from '@kubernetes/client-node';
import { canonicalJson, kindOf, sameData } from '#domain';
import type { HttpRoute } from '../../cluster/items.js';
import { ELSEWHERE } from '../../spec/routes.js';
import { liveObject } from '../edits.js';
import { isRoute } from '../restore-objects.js';
import type { Rule, Side } from './proposal.js';

/** An annotation is what keeps a load balancer internal. A Service that is gone counts as a plain one. */
export const serviceExposure: Rule = ({ edits, before, after }) => {
  const exposureOf = (object: string, { contents }: Side): unknown[] => {
    const { metadata, spec }: V1Service = liveObject(object, contents) ?? {};
    const { type = 'ClusterIP', externalIPs, loadBalancerSourceRanges, ports } = spec ?? {};
    return [
      type,
      externalIPs,
      loadBalancerSourceRanges,
      type === 'LoadBalancer' && metadata?.annotations,
      type !== 'ClusterIP' && ports?.length,
    ];
  };
  const edit = edits.find(
    ({ object }) =>
      kindOf(object) === 'service' &&
      !sameData(exposureOf(object, before), exposureOf(object, after)),
  );
  return edit && `changes the type of ${edit.object}, or who can reach it`;
};

/** Without approval only a rule's backend may change, and not away from another Service, which may guard access. */
export const routeOpened: Rule = ({ edits, differences }) => {
  const isTakenOver = (object: string): boolean =>
    differences.some(
      (each) =>
        each.object === object &&
        Array.isArray(each.from?.value) &&
        each.from.value.includes(ELSEWHERE),
    );
  for (const { object, from, to } of edits.filter((edit) => isRoute(edit.object))) {
    if (!from) return `brings back ${object}`;
    const [now, then] = [partsOf(from), partsOf(to ?? {})];
    if (!sameData(now.settings, then.settings))
      return `changes the hosts, annotations or TLS of ${object}`;
    if (isTakenOver(object) || then.rules.some((rule) => !now.rules.includes(rule))) {
      return `brings back a host or a path of ${object}`;
    }
    // A wider rule would take its requests, without the filter.
    if (now.filtered.some((rule) => !then.rules.includes(rule)))
      return `removes a rule of ${object} that has a filter`;
  }
  return undefined;
};

interface Route {
  metadata?: object;
  spec?: Omit<V1IngressSpec, 'rules'> & {
    rules?: (NonNullable<V1IngressSpec['rules']>[number] &
      NonNullable<NonNullable<HttpRoute['spec']>['rules']>[number])[];
  };
}

/** Each rule as text, without where it leads, and all that is no rule. */
function partsOf({ metadata, spec }: Route): {
  rules: string[];
  filtered: string[];
  settings: unknown;
} {
  const { rules = [], defaultBackend, ...settings } = spec ?? {};
  const all = rules.flatMap(({ host, http, backendRefs = [], ...rule }): unknown[] =>
    http
      ? http.paths.map(({ backend: _backend, ...path }) => [host, path])
      : [
          [
            rule,
            backendRefs.flatMap((ref) => ('filters' in ref ? [{ filters: ref.filters }] : [])),
          ],
        ],
  );
  const texts = [...all, ...(defaultBackend ? ['default'] : [])].map(canonicalJson);
  return {
    rules: texts,
    filtered: texts.filter((text) => text.includes('"filters"')),
    settings: [metadata, settings],
  };
}
