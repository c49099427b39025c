import type { V1EnvVar, V1Pod } from '@kubernetes/client-node';
import { Refusal } from '#contracts';
import {
  kindOf,
  type PastChange,
  sameData,
  SLACK_MS,
  type Snapshot,
  stoppedRefusal,
} from '#domain';
import type { Edit } from '../../repairer.js';
import { fieldOf } from '../sources/ownership.js';
import { sourceEntryOf } from '../sources/source.js';
import { relatedTo } from '../spec/related.js';
import { annotate, annotationsOf, createdAt } from '../workload/metadata.js';
import {
  allContainers,
  containerNamed,
  isReady,
  runningSince,
  statusesOf,
} from '../workload/pods.js';
import { templateIn, withTemplate, type WorkloadSpec } from '../workload/templates.js';
import { isLeaving } from '../workload/tree.js';
import { replicasOf } from '../workload/workload.js';
import { liveObject, withEdits } from './edits.js';
import { specToRestore } from './old-spec.js';
import { requestAboveLimit } from './resize.js';
import { restoreObjects } from './restore-objects.js';
import type { Situation, Solution } from './situation.js';

const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

/** @param since the changes to go back past, oldest first */
export function restore(situation: Situation, since: PastChange[]): Solution | Refusal {
  const { reference, current } = situation;
  const old = specToRestore(since);
  if (!old) return new Refusal('wrong-state', 'The spec before that change is no longer kept.');
  const { edits, leftOut } = restoreObjects(situation, old.target, since[0]?.at ?? 0);

  const [from, wanted] = [specIn(current, reference), specIn(old.target, reference)];
  const [present, template] = [templateIn(from), templateIn(wanted)];
  const autoscaled =
    relatedTo(situation.tree.workload, situation.contents).horizontalpodautoscaler.length > 0;
  if (from.replicas !== undefined)
    wanted.replicas = replicasToRestore(situation, wanted.replicas ?? 1, edits, since);
  if (wanted.replicas === 0 || wanted.suspend) return stoppedRefusal('restore');

  // The old limit may be below a request that was set through Belay since.
  for (const container of allContainers(template.spec).filter(({ resources = {} }) =>
    requestAboveLimit(resources),
  )) {
    container.resources = containerNamed(present, container.name)?.resources;
    const path = `containers/${container.name}/resources`;
    leftOut.push({ object: reference, path, why: 'Its request would be above its limit.' });
  }

  // `kubectl rollout restart` changes nothing that is worth replacing the pods for.
  const withoutRestart = structuredClone(template);
  annotate(withoutRestart, { [RESTARTED_AT]: annotationsOf(present)[RESTARTED_AT] });
  const keepsTemplate = sameData(withoutRestart, present);
  const to = keepsTemplate ? withTemplate(wanted, present) : wanted;

  if (!sameData(from, to)) {
    edits.push({
      object: reference,
      from: { spec: from },
      to: { spec: to },
      ...(autoscaled && { autoscaled }),
    });
  }
  const { pods, newPods, runs } = situation.tree;
  const staying = keepsTemplate
    ? newPods
    : pods.filter((pod) => !newPods.includes(pod) && !isLeaving(pod) && isReady(pod));
  const restarts = !runs && staying.some((pod) => mayHaveRead(pod, edits, since));
  return {
    edits: edits.map((edit) => ({
      ...edit,
      claimed: changedBySource(edit, situation, since),
    })),
    leftOut: [...old.leftOut, ...leftOut],
    ...(restarts && { restarts }),
  };
}

/** An object that is gone went with an upgrade, if the workload's manager is named for that change. */
function changedBySource(
  { object }: Edit,
  { contents, tree }: Situation,
  since: PastChange[],
): Edit['claimed'] {
  const { manager } = sourceEntryOf(liveObject(object, contents) ?? tree.workload) ?? {};
  const fields = since
    .filter(({ byJob, via }) => !byJob && manager !== undefined && via === manager)
    .flatMap(({ differences }) => differences.filter((each) => each.object === object))
    .map(({ from, to }) => fieldOf((from ?? to)?.segments ?? []));
  return fields.length > 0 ? fields : undefined;
}

/** As it stands in a manifest: without the digests by which a spec compares Belay's own variables. */
function specIn(snapshot: Snapshot, reference: string): WorkloadSpec {
  const spec = structuredClone(snapshot.objects[reference]?.value.spec) as WorkloadSpec;
  for (const { env = [] } of templateIn(spec).spec?.containers ?? []) {
    for (const entry of env as (V1EnvVar & { digest?: string })[]) delete entry.digest;
  }
  return spec;
}

/** A count that only an autoscaler has moved is left to it, unless that autoscaler is itself put back. */
function replicasToRestore(
  { tree, contents }: Situation,
  old: number,
  edits: Edit[],
  since: PastChange[],
): number {
  const wasChanged =
    edits.some(({ object }) => kindOf(object) === 'horizontalpodautoscaler') ||
    since.some(
      ({ byJob, differences }) => !byJob && differences.some(({ path }) => path === 'replicas'),
    );
  if (!wasChanged || old === 0) return replicasOf(tree.workload);
  const [scaler] = relatedTo(tree.workload, withEdits(contents, edits)).horizontalpodautoscaler;
  const { minReplicas = 1, maxReplicas = Infinity } = scaler?.spec ?? {};
  return Math.min(Math.max(old, minReplicas), maxReplicas);
}

/** A pod that started before a ConfigMap was changed has its old values, or gets the file back while it runs. */
function mayHaveRead(pod: V1Pod, edits: Edit[], since: PastChange[]): boolean {
  const isEdited = (object: string): boolean =>
    kindOf(object) === 'configmap' && edits.some((edit) => edit.object === object);
  if (!edits.some(({ object }) => isEdited(object))) return false;
  const change =
    since.find(({ differences }) => differences.some(({ object }) => isEdited(object))) ?? since[0];
  const startedAt = Math.max(
    +createdAt(pod),
    ...statusesOf(pod).map((each) => runningSince(each) ?? 0),
  );
  return !isReady(pod) || startedAt >= (change?.at ?? 0) - SLACK_MS;
}
