import type { WorkloadKind } from '#contracts';
import { PermanentError } from '../../runtime.js';
import type { Items } from '../cluster/items.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import { WORKLOAD_PLURALS } from '../cluster/resources.js';
import type { Workload } from '../kinds/index.js';
import { deletionOf } from '../sources/ownership.js';
import { isHeld, isPatchedFor } from '../workload/marks.js';
import { templatePathOf } from '../workload/templates.js';
import {
  asWorkload,
  containerOf,
  isPaused,
  parseReference,
  templateOf,
} from '../workload/workload.js';
import { updateAndHandBack } from './hand-back.js';
import { type Intent, patched } from './patch.js';
import { claimedBy } from './repair-steps.js';
import type { UpdateOptions } from './update.js';

export type WorkloadPlural = (typeof WORKLOAD_PLURALS)[WorkloadKind];

/**
 * Patches a workload once for an apply id.
 *
 * @returns the workload as the server stores it, unless it had that patch already
 */
export async function patchOnce(
  api: NamespaceApi,
  reference: string,
  intent: Intent,
  options?: UpdateOptions<Items[WorkloadPlural]>,
): Promise<Workload | undefined> {
  const { kind, name } = parseReference(reference);
  const stored = await updateAndHandBack(
    api,
    { plural: WORKLOAD_PLURALS[kind], name },
    (item) => {
      const workload = item && asWorkload(kind, item);
      if (!workload || !containerOf(templateOf(workload), intent.container)) {
        throw new PermanentError(`There is no ${reference} with a container ${intent.container}.`);
      }
      if (isPatchedFor(workload, intent.applyId)) return undefined;
      if (intent.onlyIfPatched && !isPatchedFor(workload, intent.jobId)) return undefined;
      if (intent.heedsHold && isHeld(workload)) {
        throw new PermanentError('A person has put the annotation belay/hold on the workload.');
      }
      const rollsOut = intent.pods === 'replace' || intent.steps?.some(({ goesBack }) => !goesBack);
      if (isPaused(workload) && rollsOut) {
        throw new PermanentError('The rollout has been paused.');
      }
      return patched(workload, intent);
    },
    { ...options, claimed: claimsOf(intent, kind) },
  );
  return stored && asWorkload(kind, stored);
}

/** Every manifest has the image, whoever has set it last. */
const claimsOf = (
  { steps = [], deletes = [], image, container }: Intent,
  kind: WorkloadKind,
): string[][] => [
  ...claimedBy(steps),
  ...deletes.map(deletionOf),
  ...(image === undefined
    ? []
    : [[...templatePathOf(kind), 'spec', 'containers', container, 'image']]),
];
