import { type App, placementOf } from '#domain';
import type { Observed, RawCause } from '../../runtime.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { domainsOf } from '../workload/domains.js';
import { type WorkloadTree, treeIn } from '../workload/tree.js';
import { judgeHealth, type Moment, nextJudgementIn } from '../health/health.js';
import { secretsOf } from '../workload/secrets.js';
import { referenceTo, scaleTargetOf } from '../workload/workload.js';

/** Secrets are not watched, so a key that is added to one is noticed only by looking. */
const REREAD_SECRETS_MS = 10 * 60_000;

export const momentOf = ({ runtime }: App): Moment => ({
  now: Date.now(),
  settleSeconds: runtime.settleSeconds,
});

export function observeIn(contents: Contents, app: App): Observed {
  const { workload: reference } = placementOf(app);
  const tree = treeIn(contents, reference);
  if (!tree) {
    const cause = { kind: 'runtime-error', detail: `There is no ${reference}.` } as const;
    return { health: 'down', domains: [], cause, workload: { fingerprint: '' } };
  }
  const moment = momentOf(app);
  return {
    ...judgeHealth(tree, moment),
    domains: domainsOf(tree.workload, contents),
    recheckMs: nextJudgementIn(tree, moment),
    workload: {
      fingerprint: fingerprintOf(tree, reference, contents),
      trustMs: secretsOf(tree).length > 0 ? REREAD_SECRETS_MS : undefined,
    },
  };
}

/** Changes whenever a reading could find something new. A new pod may have new Secrets' values. */
const fingerprintOf = (tree: WorkloadTree, reference: string, contents: Contents): string =>
  [
    tree.workload.metadata?.resourceVersion,
    ...tree.pods.map(({ metadata }) => metadata?.uid),
    ...contents('scaledobjects')
      .filter((scaler) => referenceTo(scaleTargetOf(scaler)) === reference)
      .map(({ metadata }) => JSON.stringify([metadata?.name, metadata?.annotations])),
  ].join();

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
