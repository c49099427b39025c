import type { V1Pod, V1Service, V1ServiceSpec } from '@kubernetes/client-node';
import { hostsIn, isAttached, sameData } from '#domain';
import type { Workload } from '../../kinds/index.js';
import { relatedTo } from '../../spec/related.js';
import { settingsOf } from '../../spec/settings.js';
import { nameOf } from '../../workload/metadata.js';
import { isReady } from '../../workload/pods.js';
import { podsBehind, workloadsBehind } from '../../workload/selected.js';
import { pinOf, podLabelsOf, selectorInWords, selects } from '../../workload/selectors.js';
import { isLeaving } from '../../workload/tree.js';
import { referenceOf, replicasOf, templateOf, workloadsIn } from '../../workload/workload.js';
import type { Facts, Rule } from './facts.js';
import { knows, portsOf, targetOf } from './ports.js';
import { routedServices } from './routes.js';
import { about, servicesIn, lastGoodSpecOf } from './services.js';

function mismatchOf(selector: V1ServiceSpec['selector'], { tree }: Facts): string {
  const labels = podLabelsOf(tree.workload);
  const differing = Object.keys(selector ?? {}).filter((key) => labels[key] !== selector?.[key]);
  const have = differing.map((key) =>
    key in labels ? `${key}=${labels[key]}` : `no label ${key}`,
  );
  if (!selector) return 'has no selector.';
  return `has no endpoints: it selects ${selectorInWords(selector)}, and the app's pods have ${have.join(', ')}.`;
}

const isNamed = (name: string, { contents }: Facts): boolean =>
  workloadsIn(contents)
    .flatMap((workload) => settingsOf(templateOf(workload).spec, contents, new Map()))
    .flatMap(hostsIn)
    .some(({ host }) => host.split('.').includes(name));

/** The routes have moved to another Service, and no workload here names this one. */
function isRetired(name: string, { type = 'ClusterIP' }: V1ServiceSpec, facts: Facts): boolean {
  const routed = routedServices(facts.current);
  return (
    type === 'ClusterIP' && routed.length > 0 && !routed.includes(name) && !isNamed(name, facts)
  );
}

/** It is for one pod of a StatefulSet, and that has no such replica. */
function lacksItsPod(service: Pick<V1Service, 'spec'>, workload: Workload): boolean {
  const pin = pinOf(service);
  if (pin?.set !== nameOf(workload) || workload.kind !== 'StatefulSet') return false;
  const index = pin.ordinal - (workload.spec?.ordinals?.start ?? 0);
  return index < 0 || index >= replicasOf(workload);
}

/** Such a Service is often just left over, so it is a finding only while a route or a workload names it. */
export const podlessServices: Rule = (facts) => {
  const {
    tree: { workload },
    current,
    good,
    contents,
  } = facts;
  const then = { ...workload, ...good?.objects[referenceOf(workload)]?.value } as Workload;
  return servicesIn(current)
    .filter((service) => isAttached(service) && lacksItsPod(service.value, workload))
    .filter(({ name }) => {
      const spec = lastGoodSpecOf(facts, name);
      const isUsed = routedServices(current).includes(name) || isNamed(name, facts);
      const isAutoscaled = relatedTo(workload, contents).horizontalpodautoscaler.length > 0;
      return spec && !lacksItsPod({ spec }, then) && isUsed && !isAutoscaled;
    })
    .map(({ name, value }) => ({
      ...about(
        name,
        'no-endpoints',
        `has no endpoints: it selects ${selectorInWords(value.spec?.selector)}, and the StatefulSet's replicas are ${replicasOf(workload)}.`,
      ),
      topics: ['service', 'replicas'],
    }));
};

/** A Service that selected the app when it was good. */
export const lostServices: Rule = (facts) =>
  servicesIn(facts.current)
    .filter((service) => !isAttached(service) && lastGoodSpecOf(facts, service.name))
    .flatMap(({ name, missing, shared, value }) => {
      if (missing)
        return isRetired(name, value.spec ?? {}, facts) || lacksItsPod(value, facts.tree.workload)
          ? []
          : [about(name, 'no-endpoints', 'has been deleted.')];
      // It may pick single pods by a label that their controller adds.
      if (facts.tree.newPods.some(({ metadata }) => selects(value, metadata?.labels))) return [];
      return [
        about(
          name,
          'no-endpoints',
          shared ? "now selects another workload's pods." : mismatchOf(value.spec?.selector, facts),
        ),
      ];
    });

const stemOf = (name: string): string =>
  name.replace(/-(svc|service|deployment|deploy|app|sts)$/, '');

/** For an app that Belay has never seen work: a Service that is plainly meant for it, and selects nothing at all. */
export const strayServices: Rule = (facts) => {
  const { tree, current, contents } = facts;
  if (!current || servicesIn(current).length > 0) return [];
  const labels = podLabelsOf(tree.workload);
  const isMeant = (service: V1Service): boolean =>
    stemOf(nameOf(service)) === stemOf(nameOf(tree.workload)) ||
    ['app', 'app.kubernetes.io/name'].some(
      (key) =>
        labels[key] === nameOf(tree.workload) && labels[key] === service.spec?.selector?.[key],
    );
  return contents('services')
    .filter((service) => service.spec?.selector && isMeant(service))
    .filter((service) => workloadsBehind(service, contents).length === 0)
    .filter((service) => podsBehind(service, contents).length === 0)
    .map((service) =>
      about(nameOf(service), 'no-endpoints', mismatchOf(service.spec?.selector, facts)),
    );
};

const othersPodsOf = (service: Pick<V1Service, 'spec'>, { tree, contents }: Facts): V1Pod[] =>
  podsBehind(service, contents).filter(
    (pod) => isReady(pod) && !isLeaving(pod) && !tree.pods.includes(pod),
  );

/** Some of the requests go to pods that are not the app's: since a selector was widened, or to pods that serve other ports. */
export const sharedServices: Rule = (facts) =>
  servicesIn(facts.current)
    .filter(isAttached)
    .flatMap(({ name, value }) => {
      const { selector, ports = [], clusterIP } = value.spec ?? {};
      const before = lastGoodSpecOf(facts, name);
      const isNew = ({ metadata }: V1Pod): boolean =>
        before !== undefined &&
        !sameData(before.selector, selector) &&
        !selects({ spec: before }, metadata?.labels) &&
        !sameData(metadata?.labels, podLabelsOf(facts.tree.workload));
      // A port that goes by a name leads only to the pods that have it.
      const lacksPorts = ({ spec }: V1Pod): boolean => {
        const own = portsOf(spec);
        const targets = ports.flatMap((port) => targetOf(port, own) ?? []);
        return (
          clusterIP !== 'None' &&
          own.declared.size > 0 &&
          targets.length > 0 &&
          !targets.some((port) => knows(own, port))
        );
      };
      const foreign = othersPodsOf(value, facts).filter((pod) => isNew(pod) || lacksPorts(pod));
      const statement = `selects ${selectorInWords(selector)}, and so also leads to pods that are not the app's (${foreign.length}).`;
      return foreign.length > 0 ? [about(name, 'no-endpoints', statement)] : [];
    });

/** No finding, since a canary shares a Service on purpose. */
export const sharingNotes = (facts: Facts): string[] =>
  servicesIn(facts.current)
    .filter(isAttached)
    .map(({ name, value }) => ({ name, count: othersPodsOf(value, facts).length }))
    .filter(({ count }) => count > 0)
    .map(
      ({ name, count }) =>
        `The Service ${name} also leads to another workload's pods (${count}), which were not looked at.`,
    );
