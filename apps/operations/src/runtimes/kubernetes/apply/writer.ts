import type { V1Pod } from '@kubernetes/client-node';
import { Injectable } from '@nestjs/common';
import { type App, changesToApply, isPreview, namesIn, placementOf } from '#domain';
import { JobLeases, type Lease } from '#store';
import { describeError, Log } from '#telemetry';
import { PermanentError } from '../../runtime.js';
import { Clusters } from '../cluster/clusters.js';
import { hasStatus, isOverBudget } from '../cluster/errors.js';
import type { Items } from '../cluster/items.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import type { Workload } from '../kinds/index.js';
import { targetOf } from '../repair/edits.js';
import { PreviewWorkloads } from '../previews/preview-workloads.js';
import { JobPauses } from '../sync/job-pauses.js';
import type { WorkloadTree } from '../workload/tree.js';
import { containerOf, readWorkload, templateOf } from '../workload/workload.js';
import type { WantedEnv } from './env-entries.js';
import { EnvSecrets } from './env-secrets.js';
import { handBack } from './hand-back.js';
import { movesOf } from './intent.js';
import { writeObject } from './object-writes.js';
import { patchOnce, type WorkloadPlural } from './patcher.js';
import { type RepairStep, RepairSteps } from './repair-steps.js';

const DRY_RUN = { dryRun: true };

const refusedBy = (error: unknown): PermanentError =>
  new PermanentError(describeError(error), { quoted: true });

/** All of a job's writes to a cluster start here. The only other write is that which resumes a sync. */
@Injectable()
export class Writer {
  constructor(
    private readonly clusters: Clusters,
    private readonly secrets: EnvSecrets,
    private readonly repairSteps: RepairSteps,
    private readonly previews: PreviewWorkloads,
    private readonly pauses: JobPauses,
    private readonly leases: JobLeases,
    private readonly log: Log,
  ) {}

  /** Makes the cluster hold what the app's open job wants. Asked twice, it writes once. */
  async apply(
    app: App,
    applyId: string,
    lease: Lease,
    record?: () => Promise<unknown>,
  ): Promise<void> {
    try {
      if (app.state !== 'deleting') await this.write(app, applyId, lease, record);
      else if (isPreview(app)) await this.previews.remove(this.api(app, lease), app);
      else await this.letGo(app, lease);
    } catch (error) {
      // RBAC, a quota or an admission rule will say the same next time.
      throw hasStatus(error, 400, 403, 413, 422) ? refusedBy(error) : error;
    }
  }

  async deletePods(app: App, pods: V1Pod[], lease: Lease): Promise<void> {
    for (const pod of pods) await this.api(app, lease).delete('pods', pod);
  }

  pruneSecrets(app: App, tree: WorkloadTree, lease: Lease): Promise<void> {
    return this.secrets.prune(this.api(app, lease), app, tree);
  }

  /**
   * The workload is patched last, and its mark says that all is written. What takes several writes is first
   * tried as a dry run, so that one which the server refuses is met before any other is made.
   */
  private async write(
    app: App,
    applyId: string,
    lease: Lease,
    record?: () => Promise<unknown>,
  ): Promise<void> {
    const api = this.api(app, lease);
    const { workload, container } = placementOf(app);
    if (isPreview(app)) await this.previews.provide(api, app);
    const all = await this.repairSteps.of(app);
    const others = all.filter(({ object }) => object !== workload);
    const steps = all.filter(({ object }) => object === workload);
    const intent = {
      ...movesOf(app),
      applyId,
      fence: lease.fence,
      container,
      steps,
      deletes: others.flatMap(({ object, claimed, goesBack, to }) =>
        claimed && !goesBack && !to ? object : [],
      ),
      env: await this.env(api, app),
    };

    await this.pauses.ensure(app, intent, all, lease);
    const own = others.length > 0 ? await readWorkload(api, workload) : undefined;
    const [failure] = await takeBack(api, others, own);
    const forward = others.filter(({ goesBack }) => !goesBack);
    const needsTrial = intent.image !== undefined || forward.length > 0;
    const trial = needsTrial ? await patchOnce(api, workload, intent, DRY_RUN) : undefined;
    if (trial) {
      for (const step of forward) await writeObject(api, step, { ...DRY_RUN, workload: own });
      for (const step of forward) await writeObject(api, step, { workload: own });
    }
    // A webhook may store another image than the one that is sent.
    const storedImage = trial && containerOf(templateOf(trial), container)?.image;
    await patchOnce(
      api,
      workload,
      { ...intent, storedImage },
      { beforePatch: this.recording(app, record) },
    );
    await this.evict(api, app);
    if (failure) throw failure;
  }

  /** Somebody's change that the watch has yet to bring would be in no timeline once the patch has replaced it. */
  private recording(
    app: App,
    record?: () => Promise<unknown>,
  ): (live: Items[WorkloadPlural]) => Promise<void> {
    const place = placementOf(app);
    let recorded: number | undefined;
    return async (live) => {
      if (live.metadata?.generation === recorded) return;
      recorded = live.metadata?.generation;
      this.clusters.cache(place).learn(targetOf(place.workload).plural, live);
      await record?.();
    };
  }

  /** Letting go of a workload leaves no repair half made, and no field in the way of an upgrade. But it must work without the cluster too. */
  private async letGo(app: App, lease: Lease): Promise<void> {
    const steps = await this.repairSteps.of(app);
    const failures = steps.length > 0 ? await takeBack(this.api(app, lease), steps) : [];
    const tidy = async (): Promise<void> =>
      handBack(this.api(app, lease), targetOf(placementOf(app).workload));
    if (app.workload?.facts.source) await tidy().catch((error: Error) => failures.push(error));
    for (const error of failures)
      this.log.error('Letting go of a workload left something undone', error, { appId: app.id });
  }

  /** A repair puts variables back itself, and the record does not have those yet. */
  private env(api: NamespaceApi, app: App): Promise<WantedEnv> | undefined {
    const leavesEnv = app.job?.repair && namesIn(changesToApply(app)).length === 0;
    return app.state === 'running' && !leavesEnv ? this.secrets.provide(api, app) : undefined;
  }

  private async evict(api: NamespaceApi, { job }: App): Promise<void> {
    const pod = job?.endsAs ? undefined : job?.repair?.evicts;
    try {
      if (pod) await api.evict(pod);
    } catch (error) {
      throw isOverBudget(error) ? refusedBy(error) : error;
    }
  }

  private api(app: App, { appId, fence }: Lease): NamespaceApi {
    return this.clusters.api(placementOf(app), () => this.leases.isCurrent(appId, fence));
  }
}

/** One step that fails holds up no other, and no person's stop. Resolves to the failures. */
async function takeBack(
  api: NamespaceApi,
  steps: RepairStep[],
  workload?: Workload,
): Promise<Error[]> {
  const failures: Error[] = [];
  for (const step of steps.filter(({ goesBack }) => goesBack)) {
    await writeObject(api, step, { workload }).catch((error: Error) => failures.push(error));
  }
  return failures;
}
