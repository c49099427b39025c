import type { WorkloadKind } from '#contracts';
import { GITOPS_RESOURCES } from './gitops-resources.js';
import type { Plural } from './items.js';

/** Not kubectl's: Flux takes over, and then removes, the fields that kubectl has written. */
export const FIELD_MANAGER = 'belay';

export const WORKLOAD_PLURALS = {
  Deployment: 'deployments',
  StatefulSet: 'statefulsets',
  DaemonSet: 'daemonsets',
  CronJob: 'cronjobs',
} as const satisfies Record<WorkloadKind, Plural>;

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
