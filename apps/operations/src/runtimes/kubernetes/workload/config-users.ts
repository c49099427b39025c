import type { Contents } from '../cluster/namespace-cache.js';
import { WORKLOAD_PLURALS } from '../cluster/resources.js';
import { WORKLOAD_KINDS } from '#contracts';
import { nameOf } from './metadata.js';
import { type ConfigReference, configReferences } from './references.js';
import { templateIn } from './templates.js';
import { referenceTo } from './workload.js';

export interface ConfigUser {
  /** Such as `deployment/web`. */
  workload: string;
  reference: ConfigReference;
}

/** For each listing of workloads. A cache gives the same array until one of them changes. */
const indexes = new WeakMap<object, Map<string, ConfigUser[]>>();

/** @param object such as `configmap/settings` */
export const usersOf = (object: string, contents: Contents): ConfigUser[] =>
  WORKLOAD_KINDS.flatMap((kind) => {
    const items = contents(WORKLOAD_PLURALS[kind]);
    const known = indexes.get(items);
    if (known) return known.get(object) ?? [];

    const index = new Map<string, ConfigUser[]>();
    for (const item of items) {
      for (const reference of configReferences(templateIn(item.spec).spec)) {
        const users = index.get(referenceTo(reference)) ?? [];
        users.push({ workload: referenceTo({ kind, name: nameOf(item) }), reference });
        index.set(referenceTo(reference), users);
      }
    }
    indexes.set(items, index);
    return index.get(object) ?? [];
  });
