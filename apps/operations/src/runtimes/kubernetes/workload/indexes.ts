/**
 * Finds the items of a listing that have a key, without going through all of them: a namespace may have thousands.
 * A cache gives the same array until something in it changes, so each array is indexed once.
 */
export function indexBy<Base>(
  keysOf: (item: Base) => string[],
): <Item extends Base>(items: Item[], ...keys: string[]) => Item[] {
  const indexes = new WeakMap<Base[], Map<string, number[]>>();

  const indexOf = (items: Base[]): Map<string, number[]> => {
    const index = new Map<string, number[]>();
    for (const [place, item] of items.entries()) {
      for (const key of keysOf(item)) {
        if (index.has(key)) index.get(key)?.push(place);
        else index.set(key, [place]);
      }
    }
    indexes.set(items, index);
    return index;
  };

  // Each item once, and in the order of the listing.
  return (items, ...keys) => {
    const index = indexes.get(items) ?? indexOf(items);
    const places = new Set(keys.flatMap((key) => index.get(key) ?? []));
    return [...places].sort((one, other) => one - other).flatMap((place) => items[place] ?? []);
  };
}
