import type {
  CoreV1Event,
  KubernetesObject,
  PodMetric,
  V1ConfigMap,
  V1ControllerRevision,
  V1CronJob,
  V1DaemonSet,
  V1Deployment,
  V1Ingress,
  V1Job,
  V1LabelSelector,
  V1NetworkPolicyPeer,
  V1NetworkPolicyPort,
  V1Node,
  V1PersistentVolumeClaim,
  V1Pod,
  V1ReplicaSet,
  V1Secret,
  V1Service,
  V1StatefulSet,
  V2HorizontalPodAutoscaler,
} from '@kubernetes/client-node';
import type { WorkloadKind } from '#contracts';
import { kindOf } from '#domain';
import { hasStatus } from './errors.js';
import { GITOPS_RESOURCES, type GitopsItems } from './gitops-resources.js';

/** Not kubectl's: Flux takes over, and then removes, the fields that kubectl has written. */
export const FIELD_MANAGER = 'belay';

export interface HttpRoute extends KubernetesObject {
  spec?: {
    hostnames?: string[];
    parentRefs?: object[];
    rules?: {
      matches?: { path?: { value?: string } }[];
      backendRefs?: { kind?: string; name: string; namespace?: string; port?: number }[];
    }[];
  };
}

export interface PolicyRule {
  from?: V1NetworkPolicyPeer[];
  to?: V1NetworkPolicyPeer[];
  ports?: V1NetworkPolicyPort[];
}

/** As the server sends it. The client's own model calls `from` by another name. */
export interface NetworkPolicy extends KubernetesObject {
  spec?: {
    podSelector?: V1LabelSelector;
    policyTypes?: string[];
    ingress?: PolicyRule[];
    egress?: PolicyRule[];
  };
}

export interface TargetRef {
  kind?: string;
  name: string;
}

export interface ScaledObject extends KubernetesObject {
  spec?: { scaleTargetRef?: TargetRef };
}

export interface Canary extends KubernetesObject {
  spec?: { targetRef?: TargetRef };
}

export interface ArgoRollout extends KubernetesObject {
  spec?: { workloadRef?: TargetRef };
}

/** Times in these are `Date`s or strings, by how they were read: pass them through `new Date`. */
export interface Items extends GitopsItems {
  deployments: V1Deployment;
  statefulsets: V1StatefulSet;
  daemonsets: V1DaemonSet;
  cronjobs: V1CronJob;
  replicasets: V1ReplicaSet;
  controllerrevisions: V1ControllerRevision;
  pods: V1Pod;
  services: V1Service;
  secrets: V1Secret;
  events: CoreV1Event;
  ingresses: V1Ingress;
  httproutes: HttpRoute;
  scaledobjects: ScaledObject;
  canaries: Canary;
  rollouts: ArgoRollout;
  configmaps: V1ConfigMap;
  networkpolicies: NetworkPolicy;
  horizontalpodautoscalers: V2HorizontalPodAutoscaler;
  persistentvolumeclaims: V1PersistentVolumeClaim;
  jobs: V1Job;
  podmetrics: Pick<PodMetric, 'containers'> & KubernetesObject;
  nodes: V1Node;
}
export type Plural = keyof Items;

export const WORKLOAD_PLURALS = {
  Deployment: 'deployments',
  StatefulSet: 'statefulsets',
  DaemonSet: 'daemonsets',
  CronJob: 'cronjobs',
} as const satisfies Record<WorkloadKind, Plural>;
export type WorkloadPlural = (typeof WORKLOAD_PLURALS)[WorkloadKind];

/** What Belay must see for these kinds alone. Without those rights it works for all other kinds. */
export const ALSO_NEEDED: Record<string, ('daemonsets' | 'cronjobs' | 'jobs')[] | undefined> = {
  daemonset: ['daemonsets'],
  cronjob: ['cronjobs', 'jobs'],
};

interface Resource {
  group: string;
  version: string;
  /** Its name in URLs and in rights, if that is not its key here. */
  resource?: string;
  /** Without these Belay adopts nothing. */
  verbs: string[];
  /** Without these it only reads: every job is refused. */
  writes?: string[];
  /** Without these it only sees less, and its answers say so. */
  ability?: { verbs: string[]; sees: string };
  /** Without these a repair that needs them is refused. */
  repairs?: string[];
  /** Without these a job that must pause a sync is refused. They are needed in the controller's namespace. */
  pausing?: string[];
  /** It comes with an add-on that a cluster may not have. */
  optional?: true;
}

const WATCH = ['list', 'watch'];
const READ = ['get', ...WATCH];
/** What is made again must be deleted again if its job is reverted. */
const EDIT = ['patch', 'create', 'delete'];

export const RESOURCES: Record<Plural, Resource> = {
  deployments: { group: 'apps', version: 'v1', verbs: READ, writes: ['patch'] },
  statefulsets: { group: 'apps', version: 'v1', verbs: READ, writes: ['patch'] },
  daemonsets: {
    group: 'apps',
    version: 'v1',
    verbs: [],
    writes: ['patch'],
    ability: { verbs: READ, sees: 'DaemonSets' },
  },
  cronjobs: {
    group: 'batch',
    version: 'v1',
    verbs: [],
    writes: ['patch'],
    ability: { verbs: READ, sees: 'CronJobs' },
  },
  replicasets: { group: 'apps', version: 'v1', verbs: WATCH },
  controllerrevisions: { group: 'apps', version: 'v1', verbs: WATCH },
  pods: { group: '', version: 'v1', verbs: WATCH, writes: ['delete'] },
  services: { group: '', version: 'v1', verbs: WATCH, repairs: EDIT },
  secrets: {
    group: '',
    version: 'v1',
    verbs: ['get', 'list'],
    writes: ['create', 'delete'],
    ability: { verbs: ['watch'], sees: 'changes to Secrets as they happen' },
  },
  events: { group: '', version: 'v1', verbs: ['list'], ability: { verbs: WATCH, sees: 'events' } },
  ingresses: { group: 'networking.k8s.io', version: 'v1', verbs: WATCH, repairs: EDIT },
  httproutes: {
    group: 'gateway.networking.k8s.io',
    version: 'v1',
    verbs: WATCH,
    repairs: EDIT,
    optional: true,
  },
  scaledobjects: { group: 'keda.sh', version: 'v1alpha1', verbs: WATCH, optional: true },
  canaries: {
    group: 'flagger.app',
    version: 'v1beta1',
    verbs: [],
    ability: { verbs: WATCH, sees: "Flagger's Canaries" },
    optional: true,
  },
  rollouts: {
    group: 'argoproj.io',
    version: 'v1alpha1',
    verbs: [],
    ability: { verbs: WATCH, sees: 'Argo Rollouts' },
    optional: true,
  },
  configmaps: {
    group: '',
    version: 'v1',
    verbs: [],
    ability: { verbs: WATCH, sees: 'ConfigMaps' },
    repairs: EDIT,
  },
  networkpolicies: {
    group: 'networking.k8s.io',
    version: 'v1',
    verbs: [],
    ability: { verbs: WATCH, sees: 'NetworkPolicies' },
    repairs: EDIT,
  },
  horizontalpodautoscalers: {
    group: 'autoscaling',
    version: 'v2',
    verbs: [],
    ability: { verbs: WATCH, sees: 'autoscalers' },
    repairs: EDIT,
  },
  persistentvolumeclaims: {
    group: '',
    version: 'v1',
    verbs: [],
    ability: { verbs: ['list'], sees: 'the state of claims' },
  },
  jobs: {
    group: 'batch',
    version: 'v1',
    verbs: [],
    ability: { verbs: WATCH, sees: 'Jobs' },
  },
  podmetrics: {
    group: 'metrics.k8s.io',
    version: 'v1beta1',
    resource: 'pods',
    verbs: [],
    ability: { verbs: ['list'], sees: 'CPU and memory in use' },
    optional: true,
  },
  nodes: {
    group: '',
    version: 'v1',
    verbs: [],
    ability: { verbs: ['list'], sees: "the nodes' taints" },
  },
  ...GITOPS_RESOURCES,
};

export interface Right {
  verb: string;
  group: string;
  resource: string;
  subresource?: string;
}

export function rightsOn(plural: Plural, verbs: string[]): Right[] {
  const { group, resource = plural } = RESOURCES[plural];
  return verbs.map((verb) => ({ verb, group, resource }));
}

export const EVICTION: Right = {
  verb: 'create',
  group: '',
  resource: 'pods',
  subresource: 'eviction',
};

const PLURALS = Object.keys(RESOURCES) as Plural[];

export const describeRight = ({ verb, resource, subresource }: Right): string =>
  `${verb} ${resource}${subresource ? `/${subresource}` : ''}`;

export const WRITES = PLURALS.flatMap((plural) => rightsOn(plural, RESOURCES[plural].writes ?? []));

/** What Belay must have of each Role in k8s/. */
export const RIGHTS = {
  'managed-namespace': [
    ...PLURALS.flatMap((plural) => rightsOn(plural, RESOURCES[plural].verbs)),
    { verb: 'get', group: '', resource: 'pods', subresource: 'log' },
  ],
  'preview-namespace': (['deployments', 'services', 'ingresses'] as const).flatMap((plural) =>
    rightsOn(plural, ['create', 'delete']),
  ),
} satisfies Record<string, Right[]>;
export type Role = keyof typeof RIGHTS;

/** @param workload such as `deployment/web` */
export const rightsToAdopt = (workload: string): Right[] => [
  ...RIGHTS['managed-namespace'],
  ...(ALSO_NEEDED[kindOf(workload)] ?? []).flatMap((plural) =>
    rightsOn(plural, RESOURCES[plural].ability?.verbs ?? []),
  ),
];

/** Says what could not be looked at, and why. */
export function describeUnseen(plural: Plural, error: unknown): string {
  const { group, resource = plural, verbs, ability = { verbs, sees: plural } } = RESOURCES[plural];
  if (!hasStatus(error, 403)) return `${ability.sees}: the cluster does not serve them just now`;
  const name = group ? `${resource}.${group}` : resource;
  return `${ability.sees}: Belay lacks the right to ${new Intl.ListFormat('en-GB').format(ability.verbs)} ${name}`;
}
