import type { KubernetesObject, V1ManagedFieldsEntry } from '@kubernetes/client-node';
import type { Owner, Owners } from '#contracts';
import { describeOwner } from '#domain';
import type { ScaledObject } from '../cluster/resources.js';
import type { Workload } from '../kinds/index.js';
import { annotationsOf, nameOf } from './metadata.js';
import { containerOf, scaleTargetOf, templateOf } from './workload.js';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const HELM_RELEASE = 'meta.helm.sh/release-name';
const FLUX = 'kustomize.toolkit.fluxcd.io';

/** The fields that a manifest in git defines, of those that Belay writes. */
interface Defined {
  replicas: boolean;
  image: boolean;
  env: string[];
}

interface Fields {
  [key: string]: Fields | undefined;
}

/** Who would undo a change to which field. An HPA would not: it leaves zero replicas alone. */
export function ownersOf(workload: Workload, container: string, scalers: ScaledObject[]): Owners {
  const { owner, replicas, image, env } =
    byFlux(workload, container) ?? byArgo(workload, container) ?? {};
  return {
    whole: operatorOf(workload),
    replicas: kedaOf(workload, scalers) ?? (replicas ? owner : undefined),
    image: image ? owner : undefined,
    env: owner && env ? Object.fromEntries(env.map((name) => [name, owner])) : {},
  };
}

/** Who would undo a change to an object, if it is not known which of its fields git defines. */
export const ownerOf = (object: KubernetesObject): Owner | undefined =>
  operatorOf(object) ?? fluxOf(object) ?? argoOf(object);

export const helmReleaseOf = (workload: Workload): string | undefined =>
  annotationsOf(workload)[HELM_RELEASE];

export const isHelms = (workload: Workload): boolean => helmReleaseOf(workload) !== undefined;

/** Each in words, such as `Helm (release shop)`. With no tool, those that have written its spec. */
export function managersOf(workload: Workload, scalers: ScaledObject[]): string[] {
  const release = helmReleaseOf(workload);
  const gitops = fluxOf(workload) ?? argoOf(workload);
  const owners = [operatorOf(workload), gitops, kedaOf(workload, scalers)]
    .filter((owner) => owner !== undefined)
    .map(describeOwner);
  const tools = release ? [...owners, `Helm (release ${release})`] : owners;
  const writers = (workload.metadata?.managedFields ?? [])
    .filter(({ fieldsV1 = {} }) => 'f:spec' in fieldsV1)
    .flatMap(({ manager }) => manager ?? []);
  return tools.length > 0 ? tools : [...new Set(writers)];
}

function operatorOf({ metadata }: KubernetesObject): Owner | undefined {
  const controller = metadata?.ownerReferences?.find((each) => each.controller);
  return controller && { type: 'operator', name: `${controller.kind} ${controller.name}` };
}

function kedaOf(workload: Workload, scalers: ScaledObject[]): Owner | undefined {
  const scaler = scalers.find((each) => {
    const { kind, name } = scaleTargetOf(each);
    return kind === workload.kind && name === nameOf(workload);
  });
  if (!scaler) return undefined;
  // With `paused-replicas` it still holds the workload at that count.
  const { 'autoscaling.keda.sh/paused': paused, 'autoscaling.keda.sh/paused-replicas': count } =
    annotationsOf(scaler);
  if (paused === 'true' && count === undefined) return undefined;
  return { type: 'keda', name: `ScaledObject ${nameOf(scaler)}` };
}

function fluxOf(object: KubernetesObject): Owner | undefined {
  const setting = (key: string): string | undefined =>
    annotationsOf(object)[`${FLUX}/${key}`] ?? object.metadata?.labels?.[`${FLUX}/${key}`];
  const leftAlone =
    setting('reconcile') === 'disabled' || /^(ignore|ifnotpresent)$/i.test(setting('ssa') ?? '');
  if (!appliedBy(object, 'kustomize-controller') || leftAlone) return undefined;
  const name = setting('name');
  return { type: 'flux', name: name && `Kustomization ${name}` };
}

function argoOf(object: KubernetesObject): Owner | undefined {
  const [application] = annotationsOf(object)['argocd.argoproj.io/tracking-id']?.split(':') ?? [];
  const managers = object.metadata?.managedFields?.map(({ manager }) => manager) ?? [];
  if (!application && !managers.some((manager) => manager?.startsWith('argocd-'))) return undefined;
  return { type: 'argo-cd', name: application && `Application ${application}` };
}

function byFlux(workload: Workload, container: string): ({ owner: Owner } & Defined) | undefined {
  const [owner, applied] = [fluxOf(workload), appliedBy(workload, 'kustomize-controller')];
  return owner && applied && { owner, ...inFields(applied, container) };
}

function byArgo(workload: Workload, container: string): ({ owner: Owner } & Defined) | undefined {
  const owner = argoOf(workload);
  // A client-side apply is credited with defaulted fields too, so only its manifest tells.
  const applied = appliedBy(workload, 'argocd-controller');
  return (
    owner && {
      owner,
      ...(applied ? inFields(applied, container) : lastApplied(workload, container)),
    }
  );
}

const appliedBy = (
  { metadata }: KubernetesObject,
  name: string,
): V1ManagedFieldsEntry | undefined =>
  metadata?.managedFields?.find(
    ({ manager, operation }) => manager === name && operation === 'Apply',
  );

function inFields({ fieldsV1 }: V1ManagedFieldsEntry, container: string): Defined {
  const spec = (fieldsV1 as Fields | undefined)?.['f:spec'];
  const containers = spec?.['f:template']?.['f:spec']?.['f:containers'];
  const fields = containers?.[`k:${JSON.stringify({ name: container })}`];
  return {
    replicas: spec?.['f:replicas'] !== undefined,
    image: fields?.['f:image'] !== undefined,
    env: Object.keys(fields?.['f:env'] ?? {})
      .filter((key) => key.startsWith('k:'))
      .map((key) => (JSON.parse(key.slice(2)) as { name: string }).name),
  };
}

function lastApplied(workload: Workload, container: string): Defined {
  try {
    const manifest = JSON.parse(annotationsOf(workload)[LAST_APPLIED] ?? '') as Workload;
    const { env = [], image } = containerOf(templateOf(manifest), container) ?? {};
    return {
      replicas: manifest.spec?.replicas !== undefined,
      image: image !== undefined,
      env: env.map(({ name }) => name),
    };
  } catch {
    // A sync by `Replace=true` may leave no manifest. Count and image are then taken to be in git.
    return { replicas: true, image: true, env: [] };
  }
}
