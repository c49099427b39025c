import type { RawDifference } from '../timeline/differences.js';

/** What a difference is about, by its object and its path. The first that fits counts. */
const TOPICS = {
  config: /^(configmap|secret)\//,
  annotations: /[ /]annotations\//,
  service: /^service\//,
  route: /^(ingress|httproute)\//,
  policy: /^networkpolicy\//,
  autoscaler: /^horizontalpodautoscaler\//,
  existence: / $/,
  replicas: / (replicas|suspend|state)$/,
  labels: / template\/metadata\/labels\//,
  env: /[ /]env(From)?\//,
  image: /\/image(PullPolicy)?$| (imagePullSecrets\/|version$|commit$)/,
  probes: /Probe\/| (health(Path|Host|TimeoutSeconds)$|readinessGates\/)/,
  resources: /\/resources\/|\/sizeLimit$/,
  volumes: / volumes\/|\/volumeMounts\//,
  scheduling:
    / (nodeSelector|nodeName|affinity|tolerations|topologySpreadConstraints|schedulerName|schedulingGates|priorityClassName|runtimeClassName)|\/hostPort$/,
  ports: /\/ports\/| port$/,
  rollout:
    / (strategy|updateStrategy|paused|minReadySeconds|progressDeadlineSeconds|revisionHistoryLimit|terminationGracePeriodSeconds)/,
  /** The command, the security context, DNS and all the rest. */
  running: /./,
} satisfies Record<string, RegExp>;

export type Topic = keyof typeof TOPICS;

export const topicOf = ({ object, path }: Pick<RawDifference, 'object' | 'path'>): Topic =>
  (Object.keys(TOPICS) as Topic[]).find((topic) => TOPICS[topic].test(`${object} ${path}`)) ??
  'running';

/** Whether the value is that of a workload which is stopped. */
export const meansStopped = (path: string, value: unknown): boolean =>
  (path === 'replicas' && value === 0) || (path === 'suspend' && value === true);
