import { type App, placementOf } from '#domain';
import type { Inspection, RawCause } from '../../runtime.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { domainsOf } from '../workload/domains.js';
import { type WorkloadTree, treeIn } from '../workload/tree.js';
import { judgeHealth, type Moment } from './health.js';

export const momentOf = ({ runtime }: App): Moment => ({
  now: Date.now(),
  settleSeconds: runtime.settleSeconds,
});

export function inspectIn(contents: Contents, app: App): Inspection {
  const { workload } = placementOf(app);
  const tree = treeIn(contents, workload);
  if (!tree) {
    const cause = { kind: 'runtime-error', detail: `There is no ${workload}.` } as const;
    return { health: 'down', domains: [], cause };
  }
  return { ...judgeHealth(tree, momentOf(app)), domains: domainsOf(tree.workload, contents) };
}

/** A pod whose volume is missing says only that it is being created. Its events say more. */
export async function mountFault(
  api: NamespaceApi,
  { pods }: WorkloadTree,
): Promise<RawCause | undefined> {
  const pending = pods.findLast(({ status }) => status?.phase === 'Pending');
  if (!pending) return undefined;
  const fieldSelector = `involvedObject.uid=${pending.metadata?.uid},reason=FailedMount`;
  const detail = (await api.list('events', { fieldSelector })).items.at(-1)?.message;
  if (detail === undefined) return undefined;
  return { kind: detail.includes('not found') ? 'missing-config' : 'cannot-start', detail };
}
