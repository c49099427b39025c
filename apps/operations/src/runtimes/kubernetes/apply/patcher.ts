import { PermanentError } from '../../runtime.js';
import { hasStatus } from '../cluster/errors.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import { WORKLOAD_PLURALS } from '../cluster/resources.js';
import { isPatchedFor } from '../workload/marks.js';
import {
  containerOf,
  isPaused,
  parseReference,
  readWorkload,
  templateOf,
} from '../workload/workload.js';
import { type Intent, patchFor } from './patch.js';

/** A controller that writes the status is enough for a conflict. */
const TRIES = 10;

/**
 * Patches a workload once for an apply id. `api` checks the lease between the read and the patch, and
 * every later job's patch changes the `resourceVersion`: so however long a worker sleeps, and
 * wherever, it overwrites no later job.
 *
 * @returns whether the workload had that patch already
 */
export async function patchOnce(
  api: NamespaceApi,
  reference: string,
  intent: Intent,
): Promise<boolean> {
  const { kind, name } = parseReference(reference);
  for (let tries = 1; ; tries++) {
    const workload = await readWorkload(api, reference);
    if (!workload || !containerOf(templateOf(workload), intent.container)) {
      throw new PermanentError(`There is no ${reference} with a container ${intent.container}.`);
    }
    if (isPatchedFor(workload, intent.applyId)) return true;
    if (isPaused(workload) && intent.pods === 'replace') {
      throw new PermanentError('The rollout has been paused.');
    }
    try {
      await api.patch(WORKLOAD_PLURALS[kind], name, patchFor(workload, intent));
      return false;
    } catch (error) {
      if (!hasStatus(error, 409) || tries === TRIES) throw error;
    }
  }
}
