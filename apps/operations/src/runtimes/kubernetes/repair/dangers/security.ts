import type { V1IngressSpec, V1Service } from '@kubernetes/client-node';
import { canonicalJson, isWorkload, kindOf, sameData } from '#domain';
import type { HttpRoute } from '../../cluster/resources.js';
import { relatedTo } from '../../spec/related.js';
import { ELSEWHERE } from '../../spec/routes.js';
import { nameOf } from '../../workload/metadata.js';
import { allContainers } from '../../workload/pods.js';
import { templateOf } from '../../workload/workload.js';
import { liveObject } from '../edits.js';
import { isRoute } from '../restore-objects.js';
import type { Rule, Side } from './proposal.js';

const OF_SECURITY = [
  /^((initC|c)ontainers\/[^/]+\/)?securityContext\//,
  /^(serviceAccount(Name)?|automountServiceAccountToken|runtimeClassName|shareProcessNamespace)$/,
  /^host(Network|PID|IPC|Users)$|\/ports\/[^/]+\/host(Port|IP)$/,
  /^volumes\/.*\/(hostPath|serviceAccountToken)\//,
  /\/volumeMounts\/.*\/readOnly$/,
  /^template\/metadata\/annotations\/.*(apparmor|seccomp)/,
];

export const podSecurity: Rule = ({ values, before, after }) => {
  // A mount that comes or goes whole was never made read-only as a fix.
  const mountsOf = (side: Side): string[] =>
    allContainers(templateOf(side.workload).spec).flatMap(({ name, volumeMounts = [] }) =>
      volumeMounts.map(({ mountPath }) => `/${name}/volumeMounts${mountPath}/readOnly`),
    );
  const isOnBothSides = (path: string): boolean =>
    [before, after].every((side) => mountsOf(side).some((mount) => path.endsWith(mount)));
  const touched = values.find(
    ({ object, path }) =>
      isWorkload(object) &&
      OF_SECURITY.some((paths) => paths.test(path)) &&
      (!path.includes('/volumeMounts/') || isOnBothSides(path)),
  );
  return touched && `touches ${touched.path}`;
};

/** A volume of the host's that stays may be given to another container. */
export const hostMounts: Rule = ({ before, after }) => {
  const mountsOf = ({ workload }: Side): unknown[] => {
    const { spec } = templateOf(workload);
    const ofHost = spec?.volumes?.filter(({ hostPath }) => hostPath).map(({ name }) => name) ?? [];
    return allContainers(spec).flatMap(({ name: container, volumeMounts = [] }) =>
      volumeMounts.filter(({ name }) => ofHost.includes(name)).map((mount) => [container, mount]),
    );
  };
  return (
    !sameData(mountsOf(before), mountsOf(after)) && "changes how the host's folders are mounted"
  );
};

/** Also by a label, which is how a pod is put in quarantine. */
export const policyLeft: Rule = ({ edits, before, after }) => {
  const edit = edits.find(({ object }) => kindOf(object) === 'networkpolicy');
  if (edit) return `touches ${edit.object}`;
  const policiesOf = ({ workload, contents }: Side): string[] =>
    relatedTo(workload, contents).networkpolicy.map(nameOf);
  const left = policiesOf(before).find((name) => !policiesOf(after).includes(name));
  return left && `takes the pods out of networkpolicy/${left}`;
};

export const containerRemoved: Rule = ({ before, after }) => {
  const namesOf = ({ workload }: Side): string[] =>
    allContainers(templateOf(workload).spec).map(({ name }) => name);
  const removed = namesOf(before).find((name) => !namesOf(after).includes(name));
  return removed && `removes the container ${removed}`;
};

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

/** Only a rule's backend may change unasked, and not away from another Service, which may be a guard. */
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
