import type { KubernetesObject } from '@kubernetes/client-node';
import { type App, placementOf } from '#domain';
import type { Observed } from '../../runtime.js';
import type { Contents, NamespaceCache } from '../cluster/namespace-cache.js';
import { judgeHealth, type Moment, needsWarnings, nextJudgementIn } from '../health/health.js';
import { isRolledOut } from '../health/rollout.js';
import { relatedTo } from '../spec/related.js';
import { unseenIn } from '../spec/watched.js';
import { domainsOf } from '../workload/domains.js';
import { isHeld, MARKS } from '../workload/marks.js';
import { annotationsOf, named } from '../workload/metadata.js';
import { ownersOf } from '../workload/owners.js';
import { configReferences } from '../workload/references.js';
import { secretsOf } from '../workload/secrets.js';
import { treeIn, type WorkloadTree } from '../workload/tree.js';
import { withWarnings } from '../workload/warnings.js';
import { templateOf } from '../workload/workload.js';

/** Without the right to watch Secrets, a change to one is noticed only by looking. */
const REREAD_SECRETS_MS = 10 * 60_000;

export const momentOf = ({ runtime }: App): Moment => ({
  now: Date.now(),
  settleSeconds: runtime.settleSeconds,
});

/** With its warnings, if it cannot be judged without. If they cannot be had, it is judged all the same. */
export async function treeToJudge(
  cache: NamespaceCache,
  reference: string,
): Promise<WorkloadTree | undefined> {
  const tree = treeIn(cache.contents, reference);
  if (!tree || cache.faultFor(reference) || !needsWarnings(tree, Date.now())) return tree;
  return withWarnings(tree, await cache.warnings.all().catch(() => []));
}

export async function observeIn(cache: NamespaceCache, app: App): Promise<Observed> {
  const { contents } = cache;
  const { workload: reference, container } = placementOf(app);
  const tree = await treeToJudge(cache, reference);
  if (!tree) {
    const cause = {
      kind: 'runtime-error',
      statement: `There is no ${reference}.`,
      detail: '',
    } as const;
    return { health: 'down', domains: [], cause, workload: { fingerprint: '' } };
  }
  const moment = momentOf(app);
  const trustMs =
    cache.faultOf('secrets') && secretsOf(tree).length > 0 ? REREAD_SECRETS_MS : undefined;
  const config = configVersions(tree, contents);
  const lacking = cache.lackingFor(tree.workload.kind);
  return {
    ...judgeHealth(tree, moment),
    domains: domainsOf(tree.workload, contents),
    held: isHeld(tree.workload),
    recheckMs: nextJudgementIn(tree, moment),
    workload: {
      fingerprint: [recordVersions(tree, container, contents), config, lacking].join(),
      trustMs,
    },
    spec: { fingerprint: [specVersions(tree, contents), config, unseenIn(cache)].join(), trustMs },
  };
}

const versionOf = (object: KubernetesObject | undefined): string =>
  object?.metadata?.resourceVersion ?? '';

const configVersions = ({ workload }: WorkloadTree, contents: Contents): string[] =>
  configReferences(templateOf(workload).spec).map(({ kind, name }) =>
    versionOf(named<KubernetesObject>(contents(`${kind}s`), name)),
  );

const recordVersions = (
  { workload }: WorkloadTree,
  container: string,
  contents: Contents,
): string[] => [versionOf(workload), JSON.stringify(ownersOf(workload, container, contents))];

/** A controller writes the status of a workload and of its autoscaler all the time, so those go by their specs. */
function specVersions({ workload, pods, runs = [] }: WorkloadTree, contents: Contents): string[] {
  const { uid, generation } = workload.metadata ?? {};
  const { horizontalpodautoscaler: scalers, ...others } = relatedTo(workload, contents);
  return [
    JSON.stringify([
      uid,
      generation,
      annotationsOf(workload)[MARKS.revision],
      isRolledOut(workload),
    ]),
    ...scalers.map(({ spec }) => `${spec?.minReplicas}-${spec?.maxReplicas}`),
    ...Object.values(others).flat().map(versionOf),
    // A new pod may have been given a value that the mask does not know yet.
    ...pods.map(({ metadata }) => metadata?.uid ?? ''),
    ...runs.map(({ job, outcome }) => `${job.metadata?.uid} ${outcome}`),
  ];
}
