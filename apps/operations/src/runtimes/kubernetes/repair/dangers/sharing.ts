import type {
  KubernetesObject,
  V1Ingress,
  V1PodTemplateSpec,
  V1Service,
} from '@kubernetes/client-node';
import { isWorkload, kindOf } from '#domain';
import type { HttpRoute, NetworkPolicy } from '../../cluster/items.js';
import type { Contents } from '../../cluster/namespace-cache.js';
import { rulesOf } from '../../kinds/index.js';
import { childrenOf } from '../../workload/children.js';
import { servicesOfIngress, servicesOfRoute } from '../../workload/domains.js';
import { nameOf } from '../../workload/metadata.js';
import { configReferences } from '../../workload/references.js';
import { matches, selects } from '../../workload/selectors.js';
import { hasEnded, isLeaving } from '../../workload/tree.js';
import { referenceOf, referenceTo, templateOf, workloadsIn } from '../../workload/workload.js';
import { liveObject } from '../edits.js';
import type { Rule } from './proposal.js';

/** It does not name the others, which may be outside the grant. */
export const sharedObject: Rule = async ({ edits, before, after, mayChange }) => {
  const self = referenceOf(before.workload);
  const others = podsIn(before.contents).filter(({ reference }) => reference !== self);
  for (const { object } of edits.filter((edit) => !isWorkload(edit.object))) {
    const users = others.filter(({ pod }) =>
      [before, after].some(({ contents }) => uses(pod, object, contents)),
    );
    for (const reference of new Set(users.map((user) => user.reference))) {
      if (!(await mayChange(reference)))
        return `touches ${object}, which a workload outside the grant, or a protected one, uses too`;
    }
  }
  return undefined;
};

/** The templates of all workloads, and the running pods of all else, such as a Job of no CronJob's. */
function podsIn(contents: Contents): { reference: string; pod: V1PodTemplateSpec }[] {
  const workloads = workloadsIn(contents);
  const ofWorkloads = workloads.map((workload) => ({
    reference: referenceOf(workload),
    pod: templateOf(workload),
  }));
  const known = new Set(
    [
      ...workloads,
      ...workloads.flatMap((workload) =>
        childrenOf<KubernetesObject>(workload, contents(rulesOf(workload).history)),
      ),
    ].map(({ metadata }) => metadata?.uid),
  );
  const others = contents('pods')
    .filter((pod) => !isLeaving(pod) && !hasEnded(pod))
    .filter(({ metadata }) => !metadata?.ownerReferences?.some(({ uid }) => known.has(uid)));
  return [...ofWorkloads, ...others.map((pod) => ({ reference: `pod/${nameOf(pod)}`, pod }))];
}

function uses(pod: V1PodTemplateSpec, object: string, contents: Contents): boolean {
  const labels = pod.metadata?.labels ?? {};
  const item = liveObject(object, contents);
  if (!item) return false;
  const isBehind = (services: string[]): boolean =>
    services.some((name) => uses(pod, `service/${name}`, contents));
  switch (kindOf(object)) {
    case 'configmap':
      return configReferences(pod.spec).some((each) => referenceTo(each) === object);
    case 'service':
      return selects(item as V1Service, labels);
    case 'ingress':
      return isBehind(servicesOfIngress(item as V1Ingress));
    case 'httproute':
      return isBehind(servicesOfRoute(item as HttpRoute));
    case 'networkpolicy':
      return matches((item as NetworkPolicy).spec?.podSelector ?? {}, labels);
    default:
      return false;
  }
}
