import { sameData } from '../specs/diff.js';
import { type Leaf, leavesOf } from './leaves.js';
import { isAttached, kindOf, type Snapshot, type SpecObject } from './snapshot.js';

/** It holds values in the clear, and leaves operations only by way of its leaves' visibility. */
export interface RawDifference {
  object: string;
  /** Empty if the object itself came or went. */
  path: string;
  from?: Leaf;
  to?: Leaf;
}

export type Place = Pick<RawDifference, 'object' | 'path'>;

export const isAt =
  ({ object, path }: Place) =>
  (other: Place): boolean =>
    other.object === object && other.path === path;

const PRESENT: Leaf = { segments: [], value: 'present', visibility: 'name' };

export function differencesBetween(from: Snapshot, to: Snapshot): RawDifference[] {
  const renamed = renamedConfigMap(from, to);
  return Object.keys({ ...from.objects, ...to.objects }).flatMap((object) => {
    const before = from.objects[object === renamed?.to ? renamed.from : object];
    const after = to.objects[object];
    if (before && after) return withinObject(object, before, after);
    const isNews = !from.unread.includes(kindOf(object)) && !(before ?? after)?.implied;
    return isNews && isAttached(before ?? after) ? [existence(object, after !== undefined)] : [];
  });
}

const existence = (object: string, exists: boolean): RawDifference =>
  exists ? { object, path: '', to: PRESENT } : { object, path: '', from: PRESENT };

function withinObject(object: string, before: SpecObject, after: SpecObject): RawDifference[] {
  const cameOrWent = before.missing === after.missing ? [] : [existence(object, !after.missing)];
  if (after.missing || sameData(before.value, after.value)) return cameOrWent;

  const [from, to] = [leavesOf(kindOf(object), before), leavesOf(kindOf(object), after)];
  const isForeign = (path: string): boolean =>
    [before, after].some(({ foreign }) => foreign?.includes(path));
  const differences = [...new Set([...from.keys(), ...to.keys()])]
    .filter((path) => !sameData(from.get(path)?.value, to.get(path)?.value) && !isForeign(path))
    .map((path) => ({ object, path, ...asHiddenAsEither(from.get(path), to.get(path)) }));
  return [...cameOrWent, ...differences];
}

/** A key that feeds a variable on one side is shown on neither. */
function asHiddenAsEither(from?: Leaf, to?: Leaf): Pick<RawDifference, 'from' | 'to'> {
  const visibilities = [from?.visibility, to?.visibility];
  if (!visibilities.includes('hidden')) return { from, to };
  const hide = (leaf?: Leaf): Leaf | undefined =>
    leaf && leaf.visibility !== 'name' ? { ...leaf, visibility: 'hidden' } : leaf;
  return { from: hide(from), to: hide(to) };
}

/** Kustomize and some charts give a ConfigMap a new name whenever its content changes. */
function renamedConfigMap(from: Snapshot, to: Snapshot): { from: string; to: string } | undefined {
  const onlyIn = (one: Snapshot, other: Snapshot): string[] =>
    Object.keys(one.objects).filter(
      (object) =>
        kindOf(object) === 'configmap' && isAttached(one.objects[object]) && !other.objects[object],
    );
  const [[gone, ...alsoGone], [come, ...alsoCome]] = [onlyIn(from, to), onlyIn(to, from)];
  return gone && come && alsoGone.length + alsoCome.length === 0
    ? { from: gone, to: come }
    : undefined;
}
