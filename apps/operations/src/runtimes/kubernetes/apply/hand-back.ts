import type { Items } from '../cluster/items.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import { awaitsHandBack, handedBack, type Handing, withNote } from '../sources/ownership.js';
import { type Change, type Patchable, type Target, update, type UpdateOptions } from './update.js';

/** Leaves `belay` the manager of nothing, in an object that has a source. It starts no rollout. */
export async function handBack(api: NamespaceApi, target: Target<Patchable>): Promise<void> {
  await update(api, target, (live) => {
    const wanted = live && handedBack(live);
    return wanted === live ? undefined : wanted;
  });
}

/** The fields are handed back also if there is nothing to change: an earlier try may have got no further. */
export async function updateAndHandBack<P extends Patchable>(
  api: NamespaceApi,
  target: Target<P>,
  change: Change<Items[P]>,
  { dryRun, beforePatch, ...handing }: UpdateOptions<Items[P]> & Handing,
): Promise<Items[P] | undefined> {
  let found: Items[P] | undefined;
  const noted: Change<Items[P]> = (live) => {
    found = live;
    const wanted = change(live);
    return live && wanted && withNote(live, wanted, handing);
  };
  const stored = await update(api, target, noted, { dryRun, beforePatch });
  if (!dryRun && awaitsHandBack(stored ?? found ?? {})) await handBack(api, target);
  return stored;
}
