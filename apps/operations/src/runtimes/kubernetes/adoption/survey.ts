import { type LeftOutWorkload, whyNoWorkload, WORKLOAD_KINDS, type WorkloadKind } from '#contracts';
import { describeOwner } from '#domain';
import { hasStatus, ignoring } from '../cluster/errors.js';
import type { Items } from '../cluster/items.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import { RESOURCES, WORKLOAD_PLURALS } from '../cluster/resources.js';
import { describeUnseen } from '../cluster/rights.js';
import type { Workload } from '../kinds/index.js';
import { nameOf } from '../workload/metadata.js';
import { releaserOf, type Releasers } from '../workload/owners.js';
import { asWorkload, referenceOf } from '../workload/workload.js';

export interface Surveyed {
  workload: Workload;
  /** Such as `deployment/web`. */
  reference: string;
  releasedBy?: string;
}

export interface Survey {
  found: Surveyed[];
  /** What is no workload of a kind that Belay knows. */
  leftOut: LeftOutWorkload[];
  notSeen: string[];
}

/** What a namespace has to adopt. The API server applies the selector, and so also checks it. */
export async function survey(api: NamespaceApi, labelSelector?: string): Promise<Survey> {
  const notSeen: string[] = [];
  const workloadsOf = async (kind: WorkloadKind): Promise<Workload[]> => {
    const plural = WORKLOAD_PLURALS[kind];
    try {
      const { items } = await api.list(plural, { labelSelector });
      return items.map((item) => asWorkload(kind, item));
    } catch (error) {
      if (!RESOURCES[plural].ability || !hasStatus(error, 403)) throw error;
      notSeen.push(describeUnseen(plural, error));
      return [];
    }
  };
  const addOn = async <P extends 'canaries' | 'rollouts'>(
    plural: P,
    selector?: string,
  ): Promise<Items[P][]> =>
    (await api.list(plural, { labelSelector: selector }).catch(ignoring(403, 404)))?.items ?? [];

  const allRollouts = addOn('rollouts');
  const [workloads, canaries, rollouts, matchingRollouts] = await Promise.all([
    Promise.all(WORKLOAD_KINDS.map(workloadsOf)),
    addOn('canaries'),
    allRollouts,
    labelSelector === undefined ? allRollouts : addOn('rollouts', labelSelector),
  ]);
  const releasers = ((plural) => ({ canaries, rollouts })[plural]) as Releasers;
  return {
    found: workloads.flat().map((workload) => {
      const releaser = releaserOf(workload, releasers);
      const reference = referenceOf(workload);
      return { workload, reference, releasedBy: releaser && describeOwner(releaser) };
    }),
    leftOut: matchingRollouts
      .map((rollout) => `rollout/${nameOf(rollout)}`)
      .map((workload) => ({ workload, why: `${whyNoWorkload(workload)}.` })),
    notSeen: notSeen.sort(),
  };
}
