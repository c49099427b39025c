import { Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';
import { type App, describeSource, overridesAny, pausesSyncs, placementOf } from '#domain';
import { JobLeases, type Lease, SyncPauses } from '#store';
import { PermanentError } from '../../runtime.js';
import { type Intent, isSwitchedBy } from '../apply/patch.js';
import type { RepairStep } from '../apply/repair-steps.js';
import { Clusters } from '../cluster/clusters.js';
import { targetOf } from '../repair/edits.js';
import { Manifests } from '../sources/manifests.js';
import { isPatchedFor } from '../workload/marks.js';
import { readWorkload } from '../workload/workload.js';
import type { Written } from './pause-plan.js';
import { Syncs } from './syncs.js';
import { synced, syncedByEdit } from './written.js';

/** Pauses what would undo a job's writes, before the first of them. `PauseWatch` takes it from there. */
@Injectable()
export class JobPauses {
  constructor(
    private readonly clusters: Clusters,
    private readonly syncs: Syncs,
    private readonly pauses: SyncPauses,
    private readonly leases: JobLeases,
  ) {}

  /**
   * A sync that is still, and that no app held either before or after it was read, is so by a person's choice. Belay
   * then has nothing to pause, and nothing to resume.
   */
  async ensure(app: App, intent: Intent, steps: RepairStep[], lease: Lease): Promise<void> {
    if (!pausesSyncs(app) || app.job?.endsAs) return;
    const heldBefore = (await this.pauses.all()).map(({ target }) => target);
    const plans = await this.syncs.plan(app, await this.written(app, intent, steps));
    if (plans instanceof Refusal) {
      const { reason, message } = plans;
      throw reason === 'unavailable'
        ? new Error(message)
        : new PermanentError(message, { quoted: true });
    }

    const mayWrite = (): Promise<boolean> => this.leases.isCurrent(lease.appId, lease.fence);
    for (const plan of plans) {
      if (!(await mayWrite())) return;
      const target = this.syncs.nameOf(plan.pause);
      const pause = await this.pauses.hold(lease, target, plan.isAlreadyPaused ? undefined : plan);
      if (pause === 'resuming' || (!pause && heldBefore.includes(target)))
        throw new Error('An earlier pause of the sync is being ended.');
      if (pause && !(await this.syncs.pause(pause, mayWrite)))
        throw new PermanentError(`The pause of ${describeSource(pause.source)} did not take.`);
    }
  }

  private async written(app: App, intent: Intent, steps: RepairStep[]): Promise<Written[]> {
    const place = placementOf(app);
    const api = this.clusters.api(place);
    const workload = await readWorkload(api, place.workload);
    if (!workload || isPatchedFor(workload, intent.applyId)) return [];
    const defined = await new Manifests(api).definedIn(workload, place.container);
    const isOverride = overridesAny(defined, {
      replicas: isSwitchedBy(intent.scale, workload),
      image: intent.image !== undefined,
      env: intent.env?.names ?? [],
      replacesPods: intent.pods === 'replace',
    });
    const written = isOverride ? synced(place.workload, workload) : [];
    for (const step of steps.filter(({ goesBack }) => !goesBack)) {
      const { plural, name } = targetOf(step.object);
      written.push(...syncedByEdit(step, await api.get(plural, name), defined));
    }
    return written;
  }
}
