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
import type { GitopsItems } from './gitops-resources.js';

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
