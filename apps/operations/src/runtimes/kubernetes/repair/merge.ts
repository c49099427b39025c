import { amountOf } from '#contracts';
import { canonicalJson, pathOf, sameData } from '#domain';

type Fields = Record<string, unknown>;
type Children = Map<string, unknown>;

interface Sides {
  from: unknown;
  to: unknown;
  live: unknown;
}

export interface Merged<Value> {
  value: Value;
  /** The paths at which `live` had neither the old value nor the new one. */
  conflicts: string[];
}

/**
 * A three-way merge of manifests: `live`, with the changes that lead from `from` to `to`. What those two
 * agree on, or both lack, stays as it is.
 *
 * @param prefer which side wins a conflict
 */
export function merge<Value>(
  sides: Sides & { live: Value },
  prefer: 'live' | 'to' = 'live',
): Merged<Value> {
  const conflicts: string[] = [];
  const walk = (segments: string[], { from, to, live }: Sides, isItem = false): unknown => {
    if (isSame(segments, from, to) || isSame(segments, live, to)) return live;
    if (isSame(segments, live, from)) return to;

    const [before, after, present] = [from, to, live].map((side) =>
      childrenOf(segments, side, isItem),
    );
    if (!before || !after || !present) {
      conflicts.push(pathOf(segments));
      return prefer === 'to' ? to : live;
    }
    const isList = [from, to, live].some(Array.isArray);
    const entries = keysOf(after, present)
      .map((key) => {
        const child = { from: before.get(key), to: after.get(key), live: present.get(key) };
        return [key, walk([...segments, key], child, isList)] as const;
      })
      .filter(([, value]) => value !== undefined);
    if (entries.length === 0 && (to === undefined || live === undefined)) return undefined;
    return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  };
  return { value: walk([], sides) as Value, conflicts };
}

/** The server stores `0.5` as `500m`. */
const isSame = (segments: string[], one: unknown, other: unknown): boolean =>
  sameData(one, other) ||
  (segments.includes('resources') &&
    typeof one === 'string' &&
    typeof other === 'string' &&
    amountOf(one) === amountOf(other));

/** Undefined for what is taken whole. Half a container, or a variable with two sources, would be invalid. */
function childrenOf(segments: string[], value: unknown, isItem: boolean): Children | undefined {
  if (value === undefined) return isItem ? undefined : new Map();
  if (!isFields(value) || (isItem && segments.at(-2) === 'env')) return undefined;
  if (!Array.isArray(value)) return new Map(Object.entries(value));

  const items: unknown[] = value;
  const keys = items.map(keyOf);
  if (keys.includes(undefined)) return undefined;
  // Of two variables with one name, the later one counts.
  const unique = (key = '', index: number): string =>
    keys.lastIndexOf(key) === index
      ? key
      : `${key}#${keys.slice(index).filter((each) => each === key).length}`;
  return new Map(keys.map((key, index) => [unique(key, index), items[index]]));
}

/** What tells an item of a list from the others: a mount's path, a name, or what a route's rule matches. */
function keyOf(item: unknown): string | undefined {
  if (!isFields(item)) return undefined;
  const { mountPath, name, path, http, host = '*', backendRefs, matches = [] } = item;
  const key =
    mountPath ??
    name ??
    path ??
    (http ? host : item.host) ??
    (backendRefs && canonicalJson(matches));
  return typeof key === 'string' ? key : undefined;
}

/** In the new order. One that it lacks follows the one that it follows now: `$(NAME)` sees only what comes before. */
function keysOf(after: Children, present: Children): string[] {
  const keys = [...after.keys()];
  let previous: string | undefined;
  for (const key of present.keys()) {
    if (!after.has(key))
      keys.splice(previous === undefined ? 0 : keys.indexOf(previous) + 1, 0, key);
    previous = key;
  }
  return keys;
}

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
