import type { KubernetesObject } from '@kubernetes/client-node';

type ByOwner = Map<string | undefined, KubernetesObject[]>;

/** A job looks for its pods several times a second, and a namespace may have thousands. */
const indexes = new WeakMap<KubernetesObject[], ByOwner>();

export function childrenOf<Item extends KubernetesObject>(
  owner: KubernetesObject,
  items: Item[],
): Item[] {
  const index = indexes.get(items) ?? byOwner(items);
  indexes.set(items, index);
  return (index.get(owner.metadata?.uid) ?? []) as Item[];
}

function byOwner(items: KubernetesObject[]): ByOwner {
  const index: ByOwner = new Map();
  for (const item of items) {
    for (const { uid } of item.metadata?.ownerReferences ?? []) {
      index.set(uid, [...(index.get(uid) ?? []), item]);
    }
  }
  return index;
}
