import type { Refusal, Source } from '#contracts';
import { isWorkload, type Pause } from '#domain';
import { ignoring } from '../cluster/errors.js';
import type { HelmRelease, Kustomization, SourceRef } from '../cluster/gitops-resources.js';
import type { Workload } from '../kinds/index.js';
import { FLUX, helmReleaseOf } from '../sources/source.js';
import { configReferences } from '../workload/references.js';
import { referenceTo, templateOf } from '../workload/workload.js';
import { parentObstacle } from './parents.js';
import {
  cannotPause,
  type Lookup,
  type PausePlan,
  shortList,
  valueOf,
  type Written,
} from './pause-plan.js';

const RECONCILE = ['metadata', 'annotations', `${FLUX}/reconcile`];
const SUSPEND = ['spec', 'suspend'];

/** The hash that Kustomize appends to the name of a ConfigMap or a Secret that it generates. */
const GENERATED = /-[2456789bcdfghkmt]{10}$/;

const SOURCE_PLURALS = {
  GitRepository: 'gitrepositories',
  OCIRepository: 'ocirepositories',
  Bucket: 'buckets',
  HelmChart: 'helmcharts',
} as const;

export const pluralOf = ({ tool }: Source): 'kustomizations' | 'helmreleases' =>
  tool === 'flux' ? 'kustomizations' : 'helmreleases';

/**
 * A Kustomization skips an object that bears an annotation. That needs no further right, and no parent undoes it.
 * It is suspended for an object that is deleted, which can bear none, and for a workload that uses generated config:
 * the next commit would prune that from under it. A HelmRelease upgrades all or nothing.
 */
export async function planFluxPause(
  written: Written,
  lookup: Lookup,
): Promise<PausePlan | Refusal | undefined> {
  const { object, source, live, isDeleted } = written;
  if (source.tool === 'helm-release' || isDeleted || usesGeneratedConfig(written))
    return suspension(written, lookup);
  if (!live) return undefined;
  const { cluster, namespace } = lookup;
  const former = valueOf(live, RECONCILE);
  return {
    pause: {
      source,
      cluster,
      namespace,
      object,
      field: RECONCILE,
      value: 'disabled',
      former,
      holdsUp: [],
    },
    isAlreadyPaused: former === 'disabled',
    revision: await fluxRevision(source, lookup),
  };
}

const usesGeneratedConfig = ({ object, live }: Written): boolean =>
  isWorkload(object) &&
  configReferences(templateOf(live as Workload).spec).some(({ name }) => GENERATED.test(name));

/** Whoever may edit an object can have its labels name any of them. Undefined if the status does not say. */
function deploys(
  syncer: Kustomization & HelmRelease,
  { object, live }: Written,
  namespace: string,
): boolean | undefined {
  const { inventory, history: [release] = [] } = syncer.status ?? {};
  if (!live) return undefined;
  if (release) return release.name === helmReleaseOf(live) && release.namespace === namespace;
  return inventory?.entries?.some(
    ({ id }) => id.startsWith(`${namespace}_`) && objectIn(id) === object,
  );
}

function objectIn(id: string): string {
  const [, name = '', , kind = ''] = id.split('_');
  return referenceTo({ kind, name });
}

async function suspension(written: Written, lookup: Lookup): Promise<PausePlan | Refusal> {
  const { object, source } = written;
  const { name = '', namespace = lookup.namespace } = source;
  const syncer = name ? await lookup.get(pluralOf(source), namespace, name) : undefined;
  if (!syncer) return cannotPause(source, `The namespace ${namespace} does not have it.`);

  if (deploys(syncer, written, lookup.namespace) === false)
    return cannotPause(source, `Its status does not list ${object}.`);

  const objects = (syncer as Kustomization).status?.inventory?.entries?.map(({ id }) =>
    objectIn(id),
  );
  const pause: Pause = {
    source,
    cluster: lookup.cluster,
    namespace,
    object: referenceTo({ kind: syncer.kind ?? '', name }),
    field: SUSPEND,
    value: true,
    former: syncer.spec?.suspend,
    holdsUp: shortList(objects?.filter((each) => each !== object) ?? ['all else of that release']),
  };
  if (syncer.spec?.suspend) return { pause, isAlreadyPaused: true };
  const obstacle = await parentObstacle(syncer, pause, lookup);
  if (obstacle) return cannotPause(source, obstacle);
  return (await lookup.wouldTake(pause))
    ? { pause }
    : cannotPause(source, 'The server does not keep its `suspend`.');
}

/** What is suspended reports nothing, so its source is asked. Undefined without the rights to read them. */
export async function fluxRevision(source: Source, lookup: Lookup): Promise<string | undefined> {
  const { name, namespace = lookup.namespace } = source;
  const syncer =
    name === undefined
      ? undefined
      : await lookup.get(pluralOf(source), namespace, name).catch(ignoring(403));
  if (!syncer) return undefined;
  const artifactOf = async (reference?: SourceRef): Promise<string | undefined> => {
    const plural = Object.entries(SOURCE_PLURALS).find(([kind]) => kind === reference?.kind)?.[1];
    if (!reference || !plural) return undefined;
    const reading = lookup.get(plural, reference.namespace ?? namespace, reference.name);
    return (await reading.catch(ignoring(403)))?.status?.artifact?.revision;
  };

  if (source.tool === 'flux') {
    const { spec, status } = syncer as Kustomization;
    return (await artifactOf(spec?.sourceRef)) ?? status?.lastAttemptedRevision;
  }
  // Its values are in its own spec, so a commit that changes them shows as a new generation.
  const { metadata, spec, status } = syncer as HelmRelease;
  const [home, chart] = status?.helmChart?.split('/') ?? [];
  const reference =
    spec?.chartRef ?? (chart ? { kind: 'HelmChart', name: chart, namespace: home } : undefined);
  return [metadata?.generation, await artifactOf(reference)].join();
}
