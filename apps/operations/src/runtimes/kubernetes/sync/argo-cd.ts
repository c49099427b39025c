import type { Refusal } from '#contracts';
import { kindOf, nameIn, type Pause, type SyncStatus } from '#domain';
import { ignoring } from '../cluster/errors.js';
import type { Application } from '../cluster/gitops-resources.js';
import { referenceTo } from '../workload/workload.js';
import { parentObstacle, syncsItself } from './parents.js';
import {
  cannotPause,
  type Lookup,
  type PausePlan,
  shortList,
  valueOf,
  type Written,
} from './pause-plan.js';

const AUTOMATED = ['spec', 'syncPolicy', 'automated'];

/** Argo CD can pause no less than a whole Application. */
export async function planArgoPause(
  { object, source, live }: Written,
  lookup: Lookup,
): Promise<PausePlan | Refusal> {
  const { name, namespace = lookup.argoNamespace } = source;
  if (name === undefined) return cannotPause(source, `Nothing on ${object} names its Application.`);
  const application = await lookup.get('applications', namespace, name);
  if (!application) {
    const why = `The namespace ${namespace} has no such Application. BELAY_ARGOCD_NAMESPACE says where to look.`;
    return cannotPause(source, why);
  }

  // Whoever may edit a workload can have it name any Application.
  const resources = application.status?.resources;
  const isIt = (each: NonNullable<typeof resources>[number]): boolean =>
    each.namespace === lookup.namespace &&
    each.kind?.toLowerCase() === kindOf(object) &&
    each.name === nameIn(object);
  if (live && resources?.some(isIt) === false)
    return cannotPause(source, `That Application does not list ${object}.`);
  const holdsUp = (resources ?? [])
    .filter((each) => !isIt(each))
    .map(({ kind = '', name: each = '' }) => referenceTo({ kind, name: each }));

  const way = (field: string[], value?: unknown): Pause => ({
    source,
    cluster: lookup.cluster,
    namespace,
    object: `application/${name}`,
    field,
    value,
    former: valueOf(application, field),
    holdsUp: shortList(holdsUp),
  });
  const disabled = way([...AUTOMATED, 'enabled'], false);
  if (!syncsItself(application)) return { pause: disabled, isAlreadyPaused: true };

  // Before 3.1 there is no such field, and the server drops it without a word.
  const pause = (await lookup.wouldTake(disabled)) ? disabled : way(AUTOMATED);
  const obstacle =
    (await parentObstacle(application, pause, lookup)) ??
    (pause === disabled || (await lookup.wouldTake(pause).catch(ignoring(403)))
      ? undefined
      : `It is older than 3.1, so the namespace ${namespace} needs the label belay/pause-by-removal=true.`);
  return obstacle
    ? cannotPause(source, obstacle)
    : { pause, revision: argoStatus(application).revision };
}

export function argoStatus({ status }: Application): Omit<SyncStatus, 'isPaused'> {
  const { sync, reconciledAt } = status ?? {};
  const revision = sync?.revisions?.join() ?? sync?.revision;
  const id = [sync?.status, revision, reconciledAt].join();
  return { revision, comparison: { id, synced: sync?.status === 'Synced' } };
}
