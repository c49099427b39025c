import type {
  CoreV1Event,
  KubernetesObject,
  V1ControllerRevision,
  V1Deployment,
  V1Ingress,
  V1Pod,
  V1ReplicaSet,
  V1Secret,
  V1Service,
  V1StatefulSet,
} from '@kubernetes/client-node';
import type { WorkloadKind } from '#contracts';

export interface HttpRoute extends KubernetesObject {
  spec?: {
    hostnames?: string[];
    rules?: { backendRefs?: { kind?: string; name: string; namespace?: string }[] }[];
  };
}

export interface ScaledObject extends KubernetesObject {
  spec?: { scaleTargetRef?: { kind?: string; name: string } };
}

/** Times in these are `Date`s or strings, by how they were read: pass them through `new Date`. */
export interface Items {
  deployments: V1Deployment;
  statefulsets: V1StatefulSet;
  replicasets: V1ReplicaSet;
  controllerrevisions: V1ControllerRevision;
  pods: V1Pod;
  services: V1Service;
  secrets: V1Secret;
  events: CoreV1Event;
  ingresses: V1Ingress;
  httproutes: HttpRoute;
  scaledobjects: ScaledObject;
}
export type Plural = keyof Items;

export const WORKLOAD_PLURALS = {
  Deployment: 'deployments',
  StatefulSet: 'statefulsets',
} as const satisfies Record<WorkloadKind, Plural>;
export type WorkloadPlural = (typeof WORKLOAD_PLURALS)[WorkloadKind];

interface Resource {
  group: string;
  version: string;
  /** All that Belay does with it, previews aside. */
  verbs: string[];
  /** It comes with an add-on that a cluster may not have. */
  optional?: true;
}

const WATCH = ['list', 'watch'];

export const RESOURCES: Record<Plural, Resource> = {
  deployments: { group: 'apps', version: 'v1', verbs: ['get', ...WATCH, 'patch'] },
  statefulsets: { group: 'apps', version: 'v1', verbs: ['get', ...WATCH, 'patch'] },
  replicasets: { group: 'apps', version: 'v1', verbs: WATCH },
  controllerrevisions: { group: 'apps', version: 'v1', verbs: WATCH },
  pods: { group: '', version: 'v1', verbs: [...WATCH, 'delete'] },
  services: { group: '', version: 'v1', verbs: WATCH },
  secrets: { group: '', version: 'v1', verbs: ['get', 'list', 'create', 'delete'] },
  events: { group: '', version: 'v1', verbs: ['list'] },
  ingresses: { group: 'networking.k8s.io', version: 'v1', verbs: WATCH },
  httproutes: { group: 'gateway.networking.k8s.io', version: 'v1', verbs: WATCH, optional: true },
  scaledobjects: { group: 'keda.sh', version: 'v1alpha1', verbs: WATCH, optional: true },
};

export interface Right {
  verb: string;
  group: string;
  resource: string;
  subresource?: string;
}

/** What each Role in k8s/ grants, exactly. */
export const RIGHTS = {
  'managed-namespace': [
    ...Object.entries(RESOURCES).flatMap(([resource, { group, verbs }]) =>
      verbs.map((verb) => ({ verb, group, resource })),
    ),
    { verb: 'get', group: '', resource: 'pods', subresource: 'log' },
  ],
  'preview-namespace': (['deployments', 'services', 'ingresses'] as const).flatMap((resource) =>
    ['create', 'delete'].map((verb) => ({ verb, group: RESOURCES[resource].group, resource })),
  ),
} satisfies Record<string, Right[]>;
export type Role = keyof typeof RIGHTS;
