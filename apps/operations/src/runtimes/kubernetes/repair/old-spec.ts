import type { LeftOut } from '#contracts';
import { differencesBetween, type PastChange, type Snapshot } from '#domain';
import { merge } from './merge.js';

/**
 * The spec before the first of these changes, with all that Belay's own jobs have changed since. An
 * earlier restore does not count: it only undid what others did.
 */
export function specToRestore(
  since: PastChange[],
): { target: Snapshot; leftOut: LeftOut[] } | undefined {
  const old = since[0]?.from;
  if (!old) return undefined;
  const target = since
    .filter(({ byJob, restores, reverted }) => byJob && !restores && !reverted)
    .reduce(replay, old);
  const leftOut = differencesBetween(old, target).map(({ object, path }) => ({
    object,
    path,
    why: 'It was changed through Belay since.',
  }));
  return { target, leftOut };
}

function replay(spec: Snapshot, change: PastChange): Snapshot {
  const objects = Object.entries(spec.objects).map(([name, object]) => {
    const [from, to] = [change.from?.objects[name]?.value, change.to?.objects[name]?.value];
    if (!from || !to) return [name, object] as const;
    return [
      name,
      { ...object, value: merge({ from, to, live: object.value }, 'to').value },
    ] as const;
  });
  return { ...spec, objects: Object.fromEntries(objects) };
}
