import { Injectable } from '@nestjs/common';
import { Refusal, type RuntimeConfig } from '#contracts';
import { type App, isPreview, pausesSyncs, placementOf, skipsHealth, unfitRefusal } from '#domain';
import type { RawLog } from '#secrets';
import type { Lease, Owned } from '#store';
import { Log } from '#telemetry';
import type { Execution } from '../../execution/execution.js';
import {
  type Adoption,
  type InstanceLog,
  type LogSource,
  type Observed,
  PermanentError,
  type PreviewPlace,
  type Rollout,
  type Runtime,
  runtimeError,
} from '../runtime.js';
import { Adoptions } from './adoption/adoptions.js';
import { RuleCommands } from './adoption/rule-commands.js';
import { Clusters } from './cluster/clusters.js';
import { asRefusal } from './cluster/errors.js';
import { chooseLog, readLog } from './pod-logs.js';
import { PreviewWorkloads } from './previews/preview-workloads.js';
import { momentOf, observeIn, treeToJudge } from './observe/observation.js';
import { WorkloadChanges } from './observe/workload-changes.js';
import { Namespaces } from './observe/namespaces.js';
import { isOwnSecret, MaskUpdater } from './observe/mask-updater.js';
import { KubernetesInspector } from './inspect/kubernetes-inspector.js';
import { blockingPodsOf, judgeJob, judgeTakingBack } from './apply/judge.js';
import { RepairSteps } from './apply/repair-steps.js';
import { undoneIn } from './apply/undone.js';
import { Writer } from './apply/writer.js';
import { KubernetesRepairer } from './repair/kubernetes-repairer.js';
import { Syncs } from './sync/syncs.js';
import { synced } from './sync/written.js';
import { isPatchedFor } from './workload/marks.js';
import { readSecrets, secretsOf } from './workload/secrets.js';
import type { WorkloadTree } from './workload/tree.js';
import { readWorkload } from './workload/workload.js';

const NO_LOG: RawLog = { lines: [], cutAtStart: false };

/** Operates a workload. Deleting the app of an adopted one only lets go of it, and needs no cluster. */
@Injectable()
export class KubernetesRuntime implements Runtime {
  constructor(
    readonly inspector: KubernetesInspector,
    readonly repairer: KubernetesRepairer,
    private readonly clusters: Clusters,
    private readonly adoptions: Adoptions,
    private readonly rules: RuleCommands,
    private readonly changes: WorkloadChanges,
    private readonly writer: Writer,
    private readonly repairSteps: RepairSteps,
    private readonly maskUpdater: MaskUpdater,
    private readonly namespaces: Namespaces,
    private readonly previews: PreviewWorkloads,
    private readonly syncs: Syncs,
    private readonly log: Log,
  ) {}

  async admit(): Promise<Refusal | undefined> {
    if (this.clusters.names.length > 0) return undefined;
    const why = 'Belay knows no cluster: run it in one, or name a kubeconfig in KUBECONFIG.';
    return new Refusal('runtime-unavailable', why);
  }

  adopt(app: Owned, config: RuntimeConfig): Promise<Adoption | Refusal> {
    if (config.kind !== 'kubernetes') throw new Error(`${app.id} is not a workload`);
    return this.adoptions.prepare(app, config);
  }

  /** A workload that is gone needs no exception: if one of its name comes, that is a new one. */
  async letGo(app: App, execution: Execution): Promise<void> {
    if (!isPreview(app) && !app.workload?.lost)
      await this.rules.exempt(execution, placementOf(app));
  }

  async admitPreviews(app: App): Promise<Refusal | undefined> {
    return (
      unfitRefusal(app, 'previews') ??
      this.namespaces.rightsRefusal(placementOf(app), 'preview-namespace').catch(asRefusal)
    );
  }

  placePreview(parent: App, suffix: string): Promise<PreviewPlace | Refusal> {
    return this.previews.place(parent, suffix).catch(asRefusal);
  }

  async describePause(app: App): Promise<string | Refusal | undefined> {
    if (!pausesSyncs(app)) return undefined;
    const place = placementOf(app);
    try {
      const workload = await readWorkload(this.clusters.api(place), place.workload);
      return await this.syncs.foretell(app, synced(place.workload, workload));
    } catch (error) {
      return asRefusal(error);
    }
  }

  async apply(
    app: App,
    applyId: string,
    lease: Lease,
    record?: () => Promise<unknown>,
  ): Promise<void> {
    await this.writer.apply(app, applyId, lease, record);
    // Only a watch that has seen the patch can tell the old pods from the new.
    const tree = app.state === 'running' && (await this.tree(app));
    if (!tree || !isPatchedFor(tree.workload, applyId) || undoneIn(tree.workload, app)) return;
    await this.writer.deletePods(app, blockingPodsOf(app, tree), lease);
  }

  async rollout(app: App, applyId: string): Promise<Rollout> {
    if (app.state === 'deleting') {
      return isPreview(app) ? this.previews.removal(app) : { phase: 'ready', instances: '' };
    }
    const place = placementOf(app);
    const steps = await this.repairSteps.of(app);
    const tree = await this.tree(app);
    const { contents } = this.clusters.cache(place);
    if (app.job && skipsHealth(app.job)) return judgeTakingBack(steps, contents);
    if (tree && isPatchedFor(tree.workload, applyId)) return judgeJob(app, tree, steps, contents);

    // Either the watch is behind the patch, or the patch is no longer there.
    const workload = await readWorkload(this.clusters.api(place), place.workload);
    if (workload && isPatchedFor(workload, applyId)) return { phase: 'moving', progress: 0 };
    throw new PermanentError('Something else has overwritten or deleted the workload.');
  }

  /** A Secret too many harms nothing, and the next job prunes again. */
  async finish(app: App, lease: Lease): Promise<void> {
    if (app.state === 'deleting') return;
    try {
      const tree = await this.tree(app);
      if (tree) await this.writer.pruneSecrets(app, tree, lease);
    } catch (error) {
      this.log.error('Pruning Secrets failed', error, { appId: app.id });
    }
  }

  async observe(app: App): Promise<Observed> {
    try {
      const place = placementOf(app);
      const cache = this.clusters.cache(place);
      await cache.loaded;
      const seen = await observeIn(cache, app);
      const fault = cache.faultFor(place.workload);
      if (!fault) return seen;
      return { health: 'unknown', domains: seen.domains, cause: runtimeError(fault) };
    } catch (error) {
      return { health: 'unknown', domains: [], cause: runtimeError(error) };
    }
  }

  onChange(app: App, wake: () => void): () => void {
    return this.changes.follow(placementOf(app), wake);
  }

  async logs(app: App, source: LogSource, lines: number): Promise<InstanceLog | Refusal> {
    const place = placementOf(app);
    try {
      const tree = await this.tree(app);
      const target = tree && chooseLog(tree, source, place.container, momentOf(app));
      if (!target || target instanceof Refusal) return target ?? NO_LOG;
      return { ...(await readLog(this.clusters.api(place), target, lines)), instance: target.name };
    } catch (error) {
      return asRefusal(error);
    }
  }

  async learnSecrets(app: App): Promise<Refusal | undefined> {
    try {
      const tree = await this.tree(app);
      if (!tree) return undefined;
      const place = placementOf(app);
      const names = secretsOf(tree).filter((name) => !isOwnSecret(app, name));
      const secrets = await readSecrets(this.clusters.api(place), names);
      await this.maskUpdater.update(app, tree, this.clusters.cache(place).contents, secrets);
      return undefined;
    } catch (error) {
      return asRefusal(error);
    }
  }

  private async tree(app: App): Promise<WorkloadTree | undefined> {
    const place = placementOf(app);
    const cache = this.clusters.cache(place);
    await cache.current(place.workload);
    return treeToJudge(cache, place.workload);
  }
}
