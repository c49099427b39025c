import type { KubernetesObject } from '@kubernetes/client-node';
import { describeSource, type Pause } from '#domain';
import type { Application, IgnoreRule } from '../cluster/gitops-resources.js';
import { isSyncedByFlux, sourceOf } from '../sources/source.js';
import { nameOf } from '../workload/metadata.js';
import type { Lookup } from './pause-plan.js';

export const syncsItself = ({ spec }: Application): boolean => {
  const { automated } = spec?.syncPolicy ?? {};
  return automated !== undefined && automated.enabled !== false;
};

/** Why whatever deploys an Application, a Kustomization or a HelmRelease would undo its pause. */
export async function parentObstacle(
  child: KubernetesObject,
  pause: Pause,
  lookup: Lookup,
): Promise<string | undefined> {
  const { namespace, field, former } = pause;
  const pointer = `/${field.join('/')}`;
  const isIgnored = (rule: IgnoreRule): boolean =>
    [undefined, nameOf(child)].includes(rule.name) && ignores(rule, pointer);

  const set = child.metadata?.ownerReferences?.find(({ kind }) => kind === 'ApplicationSet');
  if (set) {
    const { spec } = (await lookup.get('applicationsets', namespace, set.name)) ?? {};
    return spec?.ignoreApplicationDifferences?.some(isIgnored)
      ? undefined
      : `The ApplicationSet ${set.name} would undo the pause: add /spec/syncPolicy to its ignoreApplicationDifferences.`;
  }

  // An apply leaves a field alone that its manifest lacks. One that is there may well be git's.
  const source = sourceOf(child);
  if (!source || former === undefined) return undefined;
  const undoes = `${describeSource(source)} would undo the pause`;
  if (isSyncedByFlux(child)) return `${undoes}: take ${pointer} out of git.`;
  if (source.tool !== 'argo-cd') return undefined;

  const { name, namespace: home = lookup.argoNamespace } = source;
  const parent = name === undefined ? undefined : await lookup.get('applications', home, name);
  if (parent && (parent.metadata?.uid === child.metadata?.uid || !syncsItself(parent)))
    return undefined;
  const { syncPolicy, ignoreDifferences = [] } = parent?.spec ?? {};
  const isLeftAlone =
    syncPolicy?.syncOptions?.includes('RespectIgnoreDifferences=true') &&
    ignoreDifferences.some(
      (rule) =>
        ['*', child.kind].includes(rule.kind) &&
        ['*', child.apiVersion?.split('/')[0]].includes(rule.group) &&
        [undefined, namespace].includes(rule.namespace) &&
        isIgnored(rule),
    );
  return isLeftAlone
    ? undefined
    : `${undoes}: it needs ${pointer} in its ignoreDifferences, and RespectIgnoreDifferences=true.`;
}

/** Of Argo CD's jq expressions, only a plain path is understood. */
const ignores = (
  { jsonPointers = [], jqPathExpressions = [] }: IgnoreRule,
  pointer: string,
): boolean =>
  [...jsonPointers, ...jqPathExpressions.map((path) => path.replaceAll('.', '/'))].some((each) =>
    `${pointer}/`.startsWith(`${each}/`),
  );
