import type { KubernetesObject } from '@kubernetes/client-node';
import { sameData } from '#domain';
import type { Contents } from '../cluster/namespace-cache.js';
import type { NamespaceApi, WriteOptions } from '../cluster/namespace-api.js';
import { edited, liveObject, targetOf } from '../repair/edits.js';
import { MARKS } from '../workload/marks.js';
import { annotate } from '../workload/metadata.js';
import { changedMeanwhile, isMarked, type RepairStep, stepped } from './repair-steps.js';
import { update } from './update.js';

type Manifest = KubernetesObject & { spec?: object };

/** Takes one step on one object. Taken twice, it writes once. */
export async function writeObject(
  api: NamespaceApi,
  step: RepairStep,
  options?: WriteOptions,
): Promise<void> {
  const target = targetOf(step.object);
  if (step.from && step.to) await update(api, target, (live) => stepped(live, step), options);
  else
    await (step.to ? create : remove)(
      api,
      step,
      await api.get(target.plural, target.name),
      options,
    );
}

async function create(
  api: NamespaceApi,
  step: RepairStep,
  live?: Manifest,
  options?: WriteOptions,
): Promise<void> {
  const { object, to, goesBack, repairId } = step;
  if (live) return goesBack || isMarked(live, step) ? undefined : changedMeanwhile(object);
  const manifest: Manifest = structuredClone(to ?? {});
  if (!goesBack) annotate(manifest, { [MARKS.repair]: repairId });
  await api.create(targetOf(object).plural, manifest, options);
}

/** Going back deletes only what the repair has made. */
async function remove(
  api: NamespaceApi,
  step: RepairStep,
  live?: Manifest,
  options?: WriteOptions,
): Promise<void> {
  const { object, from = {}, goesBack } = step;
  if (!live || (goesBack && !isMarked(live, step))) return;
  if (!goesBack && !sameData(live.spec, (from as Manifest).spec)) changedMeanwhile(object);
  await api.delete(targetOf(object).plural, live, options);
}

/**
 * How the watches show a step.
 * - `undone`: it was written, and something else has taken it back.
 * - `superseded`: somebody has set a value of their own since.
 */
type StepState = 'awaited' | 'written' | 'undone' | 'superseded';

export function stateOf(step: RepairStep, contents: Contents): StepState {
  const live = liveObject(step.object, contents);
  const awaited = (isSo: boolean): StepState => (isSo ? 'awaited' : 'written');
  if (!step.from) return awaited(!live);
  if (step.goesBack) return awaited(live !== undefined && isMarked(live, step));
  if (!step.to) return awaited(live !== undefined);
  if (!live) return 'undone';
  if (step.autoscaled) return 'written';

  const { value, conflicts } = edited(live, step);
  if (sameData(value, live)) return conflicts.length > 0 ? 'superseded' : 'written';
  return isMarked(live, step) ? 'undone' : 'awaited';
}
