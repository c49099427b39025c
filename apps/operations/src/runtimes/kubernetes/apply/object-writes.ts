import type { KubernetesObject } from '@kubernetes/client-node';
import { sameData } from '#domain';
import type { Contents } from '../cluster/namespace-cache.js';
import type { NamespaceApi, WriteOptions } from '../cluster/namespace-api.js';
import { edited, liveObject, targetOf } from '../repair/edits.js';
import { MARKS } from '../workload/marks.js';
import { annotate } from '../workload/metadata.js';
import { changedMeanwhile, isMarked, type RepairStep, stepped } from './repair-steps.js';
import { update } from './update.js';

/** Takes one step on one object. Taken twice, it writes once. */
export async function writeObject(
  api: NamespaceApi,
  step: RepairStep,
  options?: WriteOptions,
): Promise<void> {
  const { object, from, to, goesBack, repairId } = step;
  const target = targetOf(object);
  if (from && to) {
    await update(api, target, (live) => stepped(live, step), options);
    return;
  }

  const live = await api.get(target.plural, target.name);
  if (to && !live) {
    const manifest: KubernetesObject = structuredClone(to);
    if (!goesBack) annotate(manifest, { [MARKS.repair]: repairId });
    await api.create(target.plural, manifest, options);
  } else if (live && !to) {
    // Going back deletes only what the repair has made.
    if (!goesBack || isMarked(live, step)) await api.delete(target.plural, live, options);
  } else if (live && !goesBack && !isMarked(live, step)) changedMeanwhile(object);
}

/** How the watches show a step. One that is `undone` was written, and something else has taken it back. */
export function stateOf(step: RepairStep, contents: Contents): 'written' | 'awaited' | 'undone' {
  const { object, from, to, goesBack } = step;
  const live = liveObject(object, contents);
  if (goesBack) return (live ? isMarked(live, step) : !from) ? 'awaited' : 'written';
  if (!from || !to) return (live !== undefined) === (to !== undefined) ? 'written' : 'awaited';
  if (!live) return 'undone';
  if (step.autoscaled || sameData(edited(live, step).value, live)) return 'written';
  return isMarked(live, step) ? 'undone' : 'awaited';
}
