import type { V1PersistentVolumeClaim } from '@kubernetes/client-node';
import { Refusal } from '#contracts';
import {
  type App,
  isWorkload,
  keptPodsRefusal,
  managedRefusal,
  type RawDifference,
  type Snapshot,
  topicOf,
} from '#domain';
import type { Edit } from '../../repairer.js';
import { EVICTION, type Right, rightsOn } from '../cluster/rights.js';
import { missingConfig } from '../inspect/findings/obstacles.js';
import { rulesOf, type Workload } from '../kinds/index.js';
import { named } from '../workload/metadata.js';
import { ownerOf, ownersOf } from '../workload/owners.js';
import { claimNamesIn, isReady } from '../workload/pods.js';
import { isPartitioned, templateOf } from '../workload/workload.js';
import { liveObject, targetOf } from './edits.js';
import type { Situation, Solution } from './situation.js';

// What keeps a repair from working, or from holding, whoever asks for it.

export const rightsFor = ({ edits, evicts }: Solution): Right[] => [
  ...edits
    .filter(({ object }) => !isWorkload(object))
    .flatMap(({ object, from, to }) =>
      rightsOn(targetOf(object).plural, from && to ? ['patch'] : ['create', 'delete']),
    ),
  ...(evicts ? [EVICTION] : []),
];

/** A controller would undo one of the edits. */
export function ownerRefusal(
  app: App,
  { reference, tree, container, contents }: Situation,
  edits: Edit[],
  values: RawDifference[],
): Refusal | undefined {
  const topics = values.filter(({ object }) => object === reference).map(topicOf);
  const { replicas } = ownersOf(tree.workload, container, contents);
  if (replicas && topics.includes('replicas')) {
    const refusal = managedRefusal(app, replicas, 'the replica count');
    if (refusal) return refusal;
  }
  return edits
    .filter(({ object }) => object !== reference || topics.some((topic) => topic !== 'replicas'))
    .map(({ object, to = {} }) =>
      managedRefusal(app, ownerOf(liveObject(object, contents) ?? to), object),
    )
    .find(Boolean);
}

/** New pods would not start. Without `claims`, those are not asked about. */
export function missingRefusal(
  wanted: Workload,
  after: Snapshot,
  claims?: V1PersistentVolumeClaim[],
): Refusal | undefined {
  const { spec } = templateOf(wanted);
  const claim = claimNamesIn(spec).find((name) => claims && !named(claims, name));
  const lack =
    missingConfig(spec, after)?.statement ?? (claim && `The claim ${claim} does not exist.`);
  return lack
    ? new Refusal('wrong-state', `New pods could not start. ${lack}`, { advice: 'Tell a person.' })
    : undefined;
}

/** Belay deletes a broken pod that holds up a StatefulSet, and never one that works. */
export const strategyRefusal = ({ tree }: Situation, wanted: Workload): Refusal | undefined =>
  keptPodsRefusal({
    onDelete: rulesOf(wanted).updatesOnDelete(wanted) && tree.newPods.some(isReady),
    partitioned: isPartitioned(wanted),
  });
