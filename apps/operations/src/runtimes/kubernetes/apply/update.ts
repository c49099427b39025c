import { isDeepStrictEqual } from 'node:util';
import { createPatch, type Patch, type Pointer } from 'rfc6902';
import { hasStatus } from '../cluster/errors.js';
import type { Items, Plural } from '../cluster/items.js';
import type { NamespaceApi, WriteOptions } from '../cluster/namespace-api.js';

/** A controller that writes the status is enough for a conflict. */
const TRIES = 10;

export type Patchable = Exclude<Plural, 'secrets'>;

export interface Target<P extends Patchable> {
  plural: P;
  name: string;
}

/** Gets the object as it is, if it exists, and gives it as it should be. Undefined leaves it alone. */
export type Change<Item> = (live: Item | undefined) => Item | undefined;

export interface UpdateOptions<Item> extends WriteOptions {
  /** Gets the very version that the patch is to replace. */
  beforePatch?: (live: Item) => Promise<void>;
}

/**
 * The one way by which Belay changes an object that exists. `api` checks the lease between the read and
 * the patch, and the patch names the `resourceVersion` that was read: so however long a worker sleeps,
 * and wherever, it overwrites no later write.
 *
 * @returns the object as the server stores it, unless nothing was written
 */
export async function update<P extends Patchable>(
  api: NamespaceApi,
  { plural, name }: Target<P>,
  change: Change<Items[P]>,
  options?: UpdateOptions<Items[P]>,
): Promise<Items[P] | undefined> {
  for (let tries = 1; ; tries++) {
    const live = await api.get(plural, name);
    const wanted = change(live);
    if (!live || !wanted) return undefined;
    await options?.beforePatch?.(live);
    const patch: Patch = [
      { op: 'replace', path: '/metadata/resourceVersion', value: live.metadata?.resourceVersion },
      ...createPatch(live, wanted, wholeLists),
    ];
    try {
      return await api.patch(plural, name, patch, options);
    } catch (error) {
      // The server applies a patch before it compares versions, so one whose path has gone is a 422.
      const isOvertaken =
        hasStatus(error, 409) ||
        (hasStatus(error, 422) &&
          (await api.get(plural, name))?.metadata?.resourceVersion !==
            live.metadata?.resourceVersion);
      if (!isOvertaken || tries === TRIES) throw error;
    }
  }
}

/** To compare a thousand variables item by item would take long, and gain nothing. */
function wholeLists(from: unknown, to: unknown, pointer: Pointer): Patch | undefined {
  if (!Array.isArray(to)) return undefined;
  return isDeepStrictEqual(from, to) ? [] : [{ op: 'replace', path: String(pointer), value: to }];
}
