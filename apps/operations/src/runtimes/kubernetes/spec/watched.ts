import { WORKLOAD_KINDS } from '#contracts';
import type { NamespaceCache, Watched } from '../cluster/namespace-cache.js';
import { WORKLOAD_PLURALS } from '../cluster/resources.js';
import { RELATED } from './related.js';

/** By kind, what a spec takes from the watches. Secrets are asked for each time. */
export const WATCHED: Record<string, Watched> = {
  ...RELATED,
  configmap: 'configmaps',
  ...Object.fromEntries(WORKLOAD_KINDS.map((kind) => [kind.toLowerCase(), WORKLOAD_PLURALS[kind]])),
};

export const unseenIn = (cache: NamespaceCache): Watched[] =>
  [...Object.values(WATCHED), 'secrets' as const].filter((plural) => cache.faultOf(plural));
