import type { KubernetesObject } from '@kubernetes/client-node';
import type { Owner, Owners } from '#contracts';
import { describeOwner, describeSource } from '#domain';
import type { Items } from '../cluster/items.js';
import type { Contents } from '../cluster/namespace-cache.js';
import type { Workload } from '../kinds/index.js';
import { definedIn } from '../sources/defined-fields.js';
import { helmReleaseOf, isSyncedByFlux, sourceOf } from '../sources/source.js';
import { annotationsOf, nameOf } from './metadata.js';
import { canariesOf, rolloutsOf, scalersOf } from './targets.js';
import { referenceOf } from './workload.js';

/** Who would undo a change to which field. An HPA would not: it leaves zero replicas alone. */
export function ownersOf(workload: Workload, container: string, contents: Contents): Owners {
  const owner = gitopsOf(workload);
  const {
    replicas,
    image,
    env = [],
    clearsEnv,
    clearsAnnotations,
  } = owner ? definedIn(workload, container) : {};
  return {
    whole: operatorOf(workload) ?? releaserOf(workload, contents),
    replicas: kedaOf(workload, contents) ?? (replicas ? owner : undefined),
    image: image ? owner : undefined,
    env: owner ? Object.fromEntries(env.map((name) => [name, owner])) : {},
    allEnv: clearsEnv && owner,
    restart: clearsAnnotations && owner,
  };
}

/** Who would undo a change to an object, if it is not known which of its fields git defines. */
export const ownerOf = (object: KubernetesObject): Owner | undefined =>
  operatorOf(object) ?? gitopsOf(object);

/** Each in words, such as `Helm (release shop)`. With no tool, those that have written its spec. */
export function managersOf(workload: Workload, contents: Contents): string[] {
  const [source, release] = [sourceOf(workload), helmReleaseOf(workload)];
  const tools = [
    ...[operatorOf(workload), releaserOf(workload, contents), kedaOf(workload, contents)]
      .filter((owner) => owner !== undefined)
      .map(describeOwner),
    ...(source && source.tool !== 'kubectl' ? [describeSource(source)] : []),
    ...(release ? [describeSource({ tool: 'helm', name: release })] : []),
  ];
  const writers = (workload.metadata?.managedFields ?? [])
    .filter(({ fieldsV1 = {} }) => 'f:spec' in fieldsV1)
    .flatMap(({ manager }) => manager ?? []);
  return [...new Set(tools.length > 0 ? tools : writers)];
}

function operatorOf({ metadata }: KubernetesObject): Owner | undefined {
  const controller = metadata?.ownerReferences?.find((each) => each.controller);
  const type = controller?.apiVersion.startsWith('flagger.app/') ? 'flagger' : 'operator';
  return controller && { type, name: `${controller.kind} ${controller.name}` };
}

export type Releasers = <P extends 'canaries' | 'rollouts'>(plural: P) => Items[P][];

/** These keep the workload at zero, and serve from pods of their own that are made from its template. */
export function releaserOf(workload: Workload, contents: Releasers): Owner | undefined {
  const [canary] = canariesOf(contents('canaries'), referenceOf(workload));
  if (canary) return { type: 'flagger', name: `Canary ${nameOf(canary)}` };
  const [rollout] = rolloutsOf(contents('rollouts'), referenceOf(workload));
  return rollout && { type: 'argo-rollouts', name: `Rollout ${nameOf(rollout)}` };
}

function kedaOf(workload: Workload, contents: Contents): Owner | undefined {
  const [scaler] = scalersOf(contents('scaledobjects'), referenceOf(workload));
  if (!scaler) return undefined;
  // With `paused-replicas` it still holds the workload at that count.
  const { 'autoscaling.keda.sh/paused': paused, 'autoscaling.keda.sh/paused-replicas': count } =
    annotationsOf(scaler);
  if (paused === 'true' && count === undefined) return undefined;
  return { type: 'keda', name: `ScaledObject ${nameOf(scaler)}` };
}

/** Flux does not mind if an object that it has applied, and that is gone, is made again. */
function gitopsOf(object: KubernetesObject): Owner | undefined {
  const { tool, name, namespace } = sourceOf(object) ?? {};
  if (tool === 'argo-cd')
    return { type: tool, name: name && `Application ${namespace ? `${namespace}_` : ''}${name}` };
  const isSynced = object.metadata?.managedFields && isSyncedByFlux(object);
  return isSynced ? { type: 'flux', name: name && `Kustomization ${name}` } : undefined;
}
