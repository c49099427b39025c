import type {
  KubernetesObject,
  V1Container,
  V1Deployment,
  V1PodTemplateSpec,
  V1StatefulSet,
} from '@kubernetes/client-node';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import type { Contents } from '../cluster/namespace-cache.js';
import type { ScaledObject } from '../cluster/resources.js';

/** Items of a listing come without their `kind`, so it is always filled in. */
export type Workload =
  (V1Deployment & { kind: 'Deployment' }) | (V1StatefulSet & { kind: 'StatefulSet' });

const KINDS = { deployments: 'Deployment', statefulsets: 'StatefulSet' } as const;
export type WorkloadPlural = keyof typeof KINDS;

const DEFAULT_CONTAINER = 'kubectl.kubernetes.io/default-container';

/** @param reference such as `deployment/web` */
export function parseReference(reference: string): { plural: WorkloadPlural; name: string } {
  const [kind, name = ''] = reference.split('/');
  return { plural: kind === 'deployment' ? 'deployments' : 'statefulsets', name };
}

export const asWorkload = (plural: WorkloadPlural, item: V1Deployment | V1StatefulSet): Workload =>
  ({ ...item, kind: KINDS[plural] }) as Workload;

/** Such as `deployment/web`. */
export const referenceTo = ({ kind, name }: { kind: string; name: string }): string =>
  `${kind.toLowerCase()}/${name}`;

export function scaleTargetOf({ spec }: ScaledObject): string {
  const { kind = 'Deployment', name = '' } = spec?.scaleTargetRef ?? {};
  return referenceTo({ kind, name });
}

export const workloadsIn = (contents: Contents): Workload[] =>
  (['deployments', 'statefulsets'] as const).flatMap((plural) =>
    contents(plural).map((item) => asWorkload(plural, item)),
  );

export function findWorkload(contents: Contents, reference: string): Workload | undefined {
  const { plural, name } = parseReference(reference);
  const item = contents(plural).find((each) => nameOf(each) === name);
  return item && asWorkload(plural, item);
}

/** From the server itself, for when a watch that lags would mislead. */
export async function readWorkload(
  api: NamespaceApi,
  reference: string,
): Promise<Workload | undefined> {
  const { plural, name } = parseReference(reference);
  const item = await api.get(plural, name);
  return item && asWorkload(plural, item);
}

export const nameOf = ({ metadata }: KubernetesObject): string => metadata?.name ?? '';

export const annotationsOf = ({ metadata }: KubernetesObject): Record<string, string> =>
  metadata?.annotations ?? {};

export const createdAt = ({ metadata }: KubernetesObject): Date =>
  new Date(metadata?.creationTimestamp ?? 0);

export const replicasOf = ({ spec }: Workload): number => spec?.replicas ?? 1;

export const isPaused = (workload: Workload): boolean =>
  workload.kind === 'Deployment' && workload.spec?.paused === true;

export const templateOf = ({ spec }: Workload): V1PodTemplateSpec => spec?.template ?? {};

export const containersOf = ({ spec }: V1PodTemplateSpec): V1Container[] => spec?.containers ?? [];

/** The named one, else the annotated default, else the first: as kubectl chooses. */
export function containerOf(template: V1PodTemplateSpec, name?: string): V1Container | undefined {
  const containers = containersOf(template);
  const named = (wanted?: string): V1Container | undefined =>
    containers.find((each) => each.name === wanted);
  if (name !== undefined) return named(name);
  return named(annotationsOf(template)[DEFAULT_CONTAINER]) ?? containers[0];
}
