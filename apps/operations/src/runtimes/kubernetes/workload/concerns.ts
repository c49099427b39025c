import type { KubernetesObject } from '@kubernetes/client-node';
import { WORKLOAD_KINDS } from '#contracts';
import type { Items } from '../cluster/items.js';
import type { Contents, Watched } from '../cluster/namespace-cache.js';
import { parentsOf } from './children.js';
import { usersOf } from './config-users.js';
import { servicesOfIngress, servicesOfRoute } from './domains.js';
import { named, nameOf } from './metadata.js';
import { workloadsBehind } from './selected.js';
import { matches, podLabelsOf } from './selectors.js';
import {
  canaryTargetOf,
  referenceOf,
  referenceTo,
  rolloutTargetOf,
  scaleTargetOf,
  workloadsIn,
} from './workload.js';

type Concerns<P extends Watched> = (item: Items[P], contents: Contents) => string[];

const ownerReferencesOf = ({ metadata }: KubernetesObject): string[] =>
  (metadata?.ownerReferences ?? []).map(referenceTo);

/** One that has a workload's name, and no longer selects it, is most likely still its own. */
const selectedBy: Concerns<'services'> = (service, contents) => [
  ...workloadsBehind(service, contents).map(referenceOf),
  ...WORKLOAD_KINDS.map((kind) => referenceTo({ kind, name: nameOf(service) })),
];

const using =
  (kind: string) =>
  (item: KubernetesObject, contents: Contents): string[] =>
    usersOf(referenceTo({ kind, name: nameOf(item) }), contents).map(({ workload }) => workload);

const behind = (services: string[], contents: Contents): string[] =>
  services
    .flatMap((name) => named(contents('services'), name) ?? [])
    .flatMap((service) => selectedBy(service, contents));

/** If the link between an object and its workload is not cached yet, that link's arrival wakes it. */
const CONCERNS: { [P in Watched]: Concerns<P> } = {
  deployments: (item) => [referenceTo({ kind: 'Deployment', name: nameOf(item) })],
  statefulsets: (item) => [referenceTo({ kind: 'StatefulSet', name: nameOf(item) })],
  daemonsets: (item) => [referenceTo({ kind: 'DaemonSet', name: nameOf(item) })],
  cronjobs: (item) => [referenceTo({ kind: 'CronJob', name: nameOf(item) })],
  jobs: ownerReferencesOf,
  replicasets: ownerReferencesOf,
  controllerrevisions: ownerReferencesOf,
  pods: (pod, contents) =>
    [pod, ...parentsOf(pod, contents('replicasets')), ...parentsOf(pod, contents('jobs'))].flatMap(
      ownerReferencesOf,
    ),
  services: selectedBy,
  ingresses: (ingress, contents) => behind(servicesOfIngress(ingress), contents),
  httproutes: (route, contents) => behind(servicesOfRoute(route), contents),
  scaledobjects: (scaler) => [referenceTo(scaleTargetOf(scaler))],
  canaries: (canary) => [referenceTo(canaryTargetOf(canary))],
  rollouts: (rollout) => [referenceTo(rolloutTargetOf(rollout))],
  horizontalpodautoscalers: (scaler) => [referenceTo(scaleTargetOf(scaler))],
  configmaps: using('configmap'),
  secrets: using('secret'),
  networkpolicies: ({ spec }, contents) =>
    workloadsIn(contents)
      .filter((workload) => matches(spec?.podSelector ?? {}, podLabelsOf(workload)))
      .map(referenceOf),
};

/** The workloads, each as `kind/name`, that a change to this object may matter to. */
export const concernedBy = <P extends Watched>(
  plural: P,
  item: Items[P],
  contents: Contents,
): string[] => CONCERNS[plural](item, contents);
