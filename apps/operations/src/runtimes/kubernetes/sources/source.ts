import type { KubernetesObject, V1ManagedFieldsEntry } from '@kubernetes/client-node';
import type { Source } from '#contracts';
import { FIELD_MANAGER } from '../cluster/resources.js';
import { annotationsOf, nameOf } from '../workload/metadata.js';
import { fieldsIn, pathsIn, timeOf, within } from './field-sets.js';

export const FLUX = 'kustomize.toolkit.fluxcd.io';
const HELM_CONTROLLER = 'helm.toolkit.fluxcd.io';
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const CLIENT_SIDE = 'kubectl-client-side-apply';

/** Helm names its field manager after its program's file. */
const TOOLS = /helm|^argocd-(application-)?controller$|^kustomize-controller$/i;

/** What applies the object's manifest. One that has been paused still counts. */
export function sourceOf(object: KubernetesObject): Source | undefined {
  if (/^(ignore|ifnotpresent)$/i.test(fluxSetting(object, 'ssa') ?? '')) return undefined;
  return fluxOf(object) ?? argoOf(object) ?? helmOf(object) ?? applierOf(object);
}

export const isSyncedByFlux = (object: KubernetesObject): boolean =>
  sourceOf(object)?.tool === 'flux' && fluxSetting(object, 'reconcile') !== 'disabled';

const fluxSetting = (object: KubernetesObject, key: string): string | undefined =>
  annotationsOf(object)[`${FLUX}/${key}`] ?? object.metadata?.labels?.[`${FLUX}/${key}`];

export const helmReleaseOf = (object: KubernetesObject): string | undefined =>
  annotationsOf(object)['meta.helm.sh/release-name'];

/** A label alone may have been copied, and counts only where there are no managed fields to ask. */
function fluxOf(object: KubernetesObject): Source | undefined {
  const [name, namespace] = [fluxSetting(object, 'name'), fluxSetting(object, 'namespace')];
  const isApplied = object.metadata?.managedFields?.some(
    ({ manager, operation }) => manager === 'kustomize-controller' && operation === 'Apply',
  );
  return (isApplied ?? name) ? { tool: 'flux', name, namespace } : undefined;
}

/** A tracking id is `APP:group/Kind:namespace/name`, and counts only on the object that it names. */
function argoOf(object: KubernetesObject): Source | undefined {
  const { labels = {}, managedFields = [] } = object.metadata ?? {};
  const id = annotationsOf(object)['argocd.argoproj.io/tracking-id'];
  const tracked = id?.endsWith(`/${nameOf(object)}`) ? id.split(':')[0] : undefined;
  if (
    !tracked &&
    !managedFields.some(({ manager }) => manager?.startsWith('argocd-') && TOOLS.test(manager))
  )
    return undefined;
  const application =
    tracked ?? labels['argocd.argoproj.io/instance'] ?? labels['app.kubernetes.io/instance'];
  // Outside Argo CD's own namespace it is `namespace_name`.
  const [name, namespace] = application?.split('_').reverse() ?? [];
  return { tool: 'argo-cd', name, namespace };
}

function helmOf(object: KubernetesObject): Source | undefined {
  const { [`${HELM_CONTROLLER}/name`]: name, [`${HELM_CONTROLLER}/namespace`]: namespace } =
    object.metadata?.labels ?? {};
  if (name) return { tool: 'helm-release', name, namespace };
  const release = helmReleaseOf(object);
  return release ? { tool: 'helm', name: release } : undefined;
}

function applierOf(object: KubernetesObject): Source | undefined {
  const entry = sourceEntryOf(object);
  if (entry?.operation === 'Apply') return { tool: 'kubectl', name: entry.manager };
  return LAST_APPLIED in annotationsOf(object) ? { tool: 'kubectl', name: 'kubectl' } : undefined;
}

/**
 * The source's entry in `managedFields`. A manager of no known name counts if it has applied most of the object:
 * one that applies only a few fields would delete whatever else it was given.
 */
export function sourceEntryOf({ metadata }: KubernetesObject): V1ManagedFieldsEntry | undefined {
  const entries = (metadata?.managedFields ?? []).filter(
    ({ manager, subresource }) => manager !== FIELD_MANAGER && !subresource,
  );
  const sizeOf = (entry: V1ManagedFieldsEntry): number => pathsIn(fieldsIn(entry)).length;
  const isMain = (entry: V1ManagedFieldsEntry): boolean =>
    isApply(entry) &&
    (['f:selector', 'f:schedule'].some((key) => within(fieldsIn(entry), ['f:spec', key])) ||
      entries.every((other) => sizeOf(other) <= sizeOf(entry)));
  return entries
    .filter(
      (entry) => TOOLS.test(entry.manager ?? '') || entry.manager === CLIENT_SIDE || isMain(entry),
    )
    .sort(
      (one, other) => +isApply(other) - +isApply(one) || (timeOf(other) ?? 0) - (timeOf(one) ?? 0),
    )[0];
}

/** When an apply last changed the object, to the second. */
export const appliedAt = (object: KubernetesObject): number => timeOf(sourceEntryOf(object)) ?? 0;

/** Server-side, that is. Only then do managed fields decide what conflicts, and what is deleted. */
export const isApply = (entry: Pick<V1ManagedFieldsEntry, 'operation'> | undefined): boolean =>
  entry?.operation === 'Apply';

/** The manifest of the last client-side apply. It may have nulls, which no object from the server has. */
export function lastApplied(object: KubernetesObject): KubernetesObject | undefined {
  const { tool } = sourceOf(object) ?? {};
  if ((tool !== 'kubectl' && tool !== 'argo-cd') || isApply(sourceEntryOf(object)))
    return undefined;
  try {
    return { ...(JSON.parse(annotationsOf(object)[LAST_APPLIED] ?? '') as KubernetesObject) };
  } catch {
    return undefined;
  }
}
