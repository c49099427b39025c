import type { Change, Field, Path, Spec } from '#contracts';

/** How to get from one spec to the other, in the order of the paths. */
export function diff(from: Spec, to: Spec): Change[] {
  const paths = Object.keys({ ...from, ...to }) as Path[];
  return paths
    .filter((path) => !sameData(from[path], to[path]))
    .sort()
    .map((path) => change(path, from[path], to[path]));
}

/** The changes that give a spec these values, also those that it already has. Undefined removes. */
export const assign = (spec: Spec, values: Spec): Change[] =>
  (Object.keys(values) as Path[])
    .filter((path) => spec[path] !== undefined || values[path] !== undefined)
    .map((path) => change(path, spec[path], values[path]));

export const invert = (changes: Change[]): Change[] =>
  changes.map(({ path, from, to }) => change(path, to, from));

/** The values that the changes lead to. Spread over a spec, they apply them: a removed path is undefined. */
export const valuesOf = (changes: Change[]): Spec =>
  Object.fromEntries(changes.map(({ path, to }) => [path, to])) as Spec;

/** Both lists as one, with one change for each path. A path that has come back to its value keeps its entry. */
export function compose<Earlier extends Change>(
  earlier: Earlier[],
  later: Change[],
): (Earlier | Change)[] {
  const byPath = new Map<Path, Earlier | Change>(earlier.map((each) => [each.path, each]));
  for (const each of later) {
    byPath.set(each.path, { ...(byPath.get(each.path) ?? each), to: each.to } as Change);
  }
  return [...byPath.values()];
}

export const differs = ({ from, to }: Change): boolean => !sameData(from, to);

export const fieldOf = ({ path }: Change): Field => path.split('/', 1)[0] as Field;

export const changeAt = <P extends Path>(changes: Change[], path: P): Change<P> | undefined =>
  changes.find((each): each is Change<P> => each.path === path);

/** Stored state comes back with its keys in another order, and without those that were undefined. */
export const sameData = (one: unknown, other: unknown): boolean =>
  one === other || canonicalJson(one) === canonicalJson(other);

export const canonicalJson = (data: unknown): string =>
  JSON.stringify(data, (_key, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

// Every caller takes both values from that path of a spec, which the compiler cannot follow.
const change = (path: Path, from: unknown, to: unknown): Change => ({ path, from, to }) as Change;
