import type {
  V1Container,
  V1ContainerStatus,
  V1Pod,
  V1PodCondition,
  V1PodSpec,
} from '@kubernetes/client-node';

export const allContainers = (spec: V1PodSpec | undefined): V1Container[] => [
  ...(spec?.initContainers ?? []),
  ...(spec?.containers ?? []),
];

export const containerNamed = (
  { spec }: V1Pod,
  name: string | undefined,
): V1Container | undefined => allContainers(spec).find((container) => container.name === name);

/** The PersistentVolumeClaims that a pod's volumes name. */
export const claimNamesIn = (spec: V1PodSpec | undefined): string[] =>
  (spec?.volumes ?? []).flatMap(
    ({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName ?? [],
  );

export const statusesOf = ({ status }: V1Pod): V1ContainerStatus[] => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

export const conditionOf = ({ status }: V1Pod, type: string): V1PodCondition | undefined =>
  status?.conditions?.find((condition) => condition.type === type);

export const isReady = (pod: V1Pod): boolean => conditionOf(pod, 'Ready')?.status === 'True';

/** When its present run began, in epoch milliseconds. */
export const runningSince = ({ state }: V1ContainerStatus): number | undefined =>
  state?.running && +new Date(state.running.startedAt ?? 0);
