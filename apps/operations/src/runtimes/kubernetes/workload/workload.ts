import type {
  V1Container,
  V1DeploymentCondition,
  V1PodTemplateSpec,
} from '@kubernetes/client-node';
import { WORKLOAD_KINDS, type WorkloadKind } from '#contracts';
import type { ArgoRollout, Canary, ScaledObject, TargetRef } from '../cluster/items.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { WORKLOAD_PLURALS } from '../cluster/resources.js';
import { type ItemOf, rulesOf, type Workload } from '../kinds/index.js';
import { annotationsOf, named, nameOf } from './metadata.js';
import { templateIn, withTemplate } from './templates.js';

const DEFAULT_CONTAINER = 'kubectl.kubernetes.io/default-container';

/** @param reference such as `deployment/web` */
export function parseReference(reference: string): { kind: WorkloadKind; name: string } {
  const [prefix, name = ''] = reference.split('/');
  const kind = WORKLOAD_KINDS.find((each) => each.toLowerCase() === prefix);
  if (!kind) throw new Error(`${reference} is of no known kind of workload`);
  return { kind, name };
}

export const asWorkload = (kind: WorkloadKind, item: ItemOf<WorkloadKind>): Workload =>
  ({ ...item, kind }) as Workload;

/** Such as `deployment/web`. */
export const referenceTo = ({ kind, name }: { kind: string; name: string }): string =>
  `${kind.toLowerCase()}/${name}`;

export const referenceOf = (workload: Workload): string =>
  referenceTo({ kind: workload.kind, name: nameOf(workload) });

type Named = Required<TargetRef>;

const targeted = ({ kind = 'Deployment', name = '' }: Partial<TargetRef> = {}): Named => ({
  kind,
  name,
});

export const scaleTargetOf = ({ spec }: ScaledObject): Named => targeted(spec?.scaleTargetRef);

export const canaryTargetOf = ({ spec }: Canary): Named => targeted(spec?.targetRef);

export const rolloutTargetOf = ({ spec }: ArgoRollout): Named => targeted(spec?.workloadRef);

export const workloadsIn = (contents: Contents): Workload[] =>
  WORKLOAD_KINDS.flatMap((kind) =>
    contents(WORKLOAD_PLURALS[kind]).map((item) => asWorkload(kind, item)),
  );

export function findWorkload(contents: Contents, reference: string): Workload | undefined {
  const { kind, name } = parseReference(reference);
  const item = named<ItemOf<WorkloadKind>>(contents(WORKLOAD_PLURALS[kind]), name);
  return item && asWorkload(kind, item);
}

/** From the server itself, for when a watch that lags would mislead. */
export async function readWorkload(
  api: NamespaceApi,
  reference: string,
): Promise<Workload | undefined> {
  const { kind, name } = parseReference(reference);
  const item = await api.get(WORKLOAD_PLURALS[kind], name);
  return item && asWorkload(kind, item);
}

export const replicasOf = (workload: Workload): number => rulesOf(workload).wantedPods(workload);

export const isStopped = (workload: Workload): boolean => rulesOf(workload).isStopped(workload);

export const selectorOf = (workload: Workload): Record<string, string> | undefined =>
  rulesOf(workload).selectorOf(workload);

export const conditionsOf = (workload: Workload): V1DeploymentCondition[] =>
  rulesOf(workload).conditionsOf(workload);

export const isPaused = (workload: Workload): boolean => rulesOf(workload).isPaused(workload);

/** It has pods, and none of them is meant to get a new template. */
export const isPartitioned = (workload: Workload): boolean =>
  replicasOf(workload) > 0 && rulesOf(workload).heldBackPods(workload) >= replicasOf(workload);

export const templateOf = ({ spec }: Workload): V1PodTemplateSpec => templateIn(spec);

export const containersOf = ({ spec }: V1PodTemplateSpec): V1Container[] => spec?.containers ?? [];

export function withContainers<Item extends Workload>(
  workload: Item,
  change: (container: V1Container) => V1Container,
): Item {
  const template = templateOf(workload);
  const pod = { ...template.spec, containers: containersOf(template).map(change) };
  return { ...workload, spec: withTemplate({ ...workload.spec }, { ...template, spec: pod }) };
}

/** The names of the containers that count as ready from the moment that they start. */
export const unprobedIn = (template: V1PodTemplateSpec): string[] =>
  containersOf(template).flatMap(({ name, readinessProbe }) => (readinessProbe ? [] : name));

/** The named one, else the annotated default, else the first: as kubectl chooses. */
export function containerOf(template: V1PodTemplateSpec, name?: string): V1Container | undefined {
  const containers = containersOf(template);
  const called = (wanted?: string): V1Container | undefined =>
    containers.find((each) => each.name === wanted);
  if (name !== undefined) return called(name);
  return called(annotationsOf(template)[DEFAULT_CONTAINER]) ?? containers[0];
}
