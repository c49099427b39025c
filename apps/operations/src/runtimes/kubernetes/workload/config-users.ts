import type { Contents } from '../cluster/namespace-cache.js';
import { WORKLOAD_PLURALS } from '../cluster/resources.js';
import { WORKLOAD_KINDS, type WorkloadKind } from '#contracts';
import type { ItemOf } from '../kinds/index.js';
import { indexBy } from './indexes.js';
import { nameOf } from './metadata.js';
import { type ConfigReference, configReferences } from './references.js';
import { templateIn } from './templates.js';
import { referenceTo } from './workload.js';

export interface ConfigUser {
  /** Such as `deployment/web`. */
  workload: string;
  reference: ConfigReference;
}

const referencesOf = ({ spec }: ItemOf<WorkloadKind>): ConfigReference[] =>
  configReferences(templateIn(spec).spec);

const byConfig = indexBy<ItemOf<WorkloadKind>>((item) => referencesOf(item).map(referenceTo));

/** @param object such as `configmap/settings` */
export const usersOf = (object: string, contents: Contents): ConfigUser[] =>
  WORKLOAD_KINDS.flatMap((kind) =>
    byConfig(contents(WORKLOAD_PLURALS[kind]), object).flatMap((item) =>
      referencesOf(item)
        .filter((reference) => referenceTo(reference) === object)
        .map((reference) => ({ workload: referenceTo({ kind, name: nameOf(item) }), reference })),
    ),
  );
