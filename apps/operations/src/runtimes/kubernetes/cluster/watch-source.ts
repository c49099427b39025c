import type { KubernetesObject } from '@kubernetes/client-node';
import { ClusterError } from './errors.js';
import type { Items, Plural } from './items.js';
import type { NamespaceApi, Selectors } from './namespace-api.js';
import { RESOURCES } from './resources.js';
import { rightsOn } from './rights.js';
import type { Source } from './watch-cache.js';

type Keep = <Item extends KubernetesObject>(item: Item) => Item;

export const WARNINGS: Selectors = { fieldSelector: 'type=Warning' };

const SELECTORS: Partial<Record<Plural, Selectors>> = {
  // Helm keeps each release in a Secret of up to a megabyte, which no pod uses.
  secrets: { fieldSelector: 'type!=helm.sh/release.v1' },
  events: WARNINGS,
};

/** An annotation may hold a copy of the data, so those go too. */
const nameAndVersion: Keep = (item) => {
  const { name, resourceVersion } = item.metadata ?? {};
  return { metadata: { name, resourceVersion } } as typeof item;
};

/** They are about half of an object, and say nothing of one that only a controller writes. */
const withoutManagedFields: Keep = (item) => ({
  ...item,
  metadata: { ...item.metadata, managedFields: undefined },
});

const KEEP: Partial<Record<Plural, Keep>> = {
  secrets: nameAndVersion,
  pods: withoutManagedFields,
  replicasets: withoutManagedFields,
  controllerrevisions: withoutManagedFields,
  events: withoutManagedFields,
};

/** Which objects of a resource are watched, and what is kept of each. */
export function watchSource<P extends Plural>(api: NamespaceApi, plural: P): Source<Items[P]> {
  const { optional, ability } = RESOURCES[plural];
  const selectors = SELECTORS[plural];
  return {
    async list() {
      // With the right to list and not to watch, everything would be listed again and again.
      const denied = ability ? await api.denied(rightsOn(plural, ['watch'])) : [];
      if (denied.length > 0) throw new ClusterError(`Belay may not watch ${plural}.`, 403);
      return api.list(plural, selectors);
    },
    watch: (query, onEvent, signal) =>
      api.watch(plural, { ...query, ...selectors }, onEvent, signal),
    optional,
    dispensable: ability !== undefined,
    keep: KEEP[plural],
  };
}
