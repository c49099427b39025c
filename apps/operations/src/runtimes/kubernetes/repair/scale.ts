import { type Move, Refusal } from '#contracts';
import type { Edit } from '../../repairer.js';
import { relatedTo } from '../spec/related.js';
import { nameOf } from '../workload/metadata.js';
import { replicasOf } from '../workload/workload.js';
import type { Situation, Solution } from './situation.js';

/** An autoscaler would undo a new count, so its minimum is raised to a higher one, or its maximum lowered to a lower one. */
export function scale(
  { reference, tree, contents }: Situation,
  replicas: number,
): Solution | Refusal {
  const now = replicasOf(tree.workload);
  const count: Move = { path: 'replicas', unit: 'replicas', from: now, to: replicas };
  const [scaler] = relatedTo(tree.workload, contents).horizontalpodautoscaler;
  const edit: Edit = {
    object: reference,
    from: { spec: { replicas: now } },
    to: { spec: { replicas } },
  };
  if (!scaler?.spec)
    return now === replicas ? already(replicas) : { edits: [edit], moves: [count] };

  const { minReplicas = 1, maxReplicas } = scaler.spec;
  const to =
    replicas < now
      ? { minReplicas: Math.min(minReplicas, replicas), maxReplicas: replicas }
      : { minReplicas: replicas, maxReplicas: Math.max(maxReplicas, replicas) };
  if (now === replicas && minReplicas === replicas) return already(replicas);
  const object = `horizontalpodautoscaler/${nameOf(scaler)}`;
  return {
    edits: [
      { object, from: { spec: { minReplicas, maxReplicas } }, to: { spec: to } },
      { ...edit, autoscaled: true },
    ],
    moves: [
      count,
      { path: 'minReplicas', unit: 'replicas', from: minReplicas, to: to.minReplicas },
      { path: 'maxReplicas', unit: 'replicas', from: maxReplicas, to: to.maxReplicas },
    ],
  };
}

const already = (replicas: number): Refusal =>
  new Refusal('wrong-state', `The app's replicas are already ${replicas}.`, {
    advice: 'If too few of them are ready, diagnose_app says why.',
  });
