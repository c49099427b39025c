import type { V1Pod } from '@kubernetes/client-node';
import { Injectable } from '@nestjs/common';
import { Refusal, type RuntimeConfig } from '#contracts';
import { type App, isPreview, placementOf } from '#domain';
import type { RawLog } from '#secrets';
import { JobLeases, type Lease, type Owned } from '#store';
import { describeError, Log } from '#telemetry';
import {
  PermanentError,
  type Adoption,
  type Observed,
  type RawCause,
  type InstanceLog,
  type LogSource,
  type PreviewPlace,
  type Rollout,
  type Runtime,
} from '../runtime.js';
import { Clusters } from './cluster/clusters.js';
import { asRefusal, hasStatus } from './cluster/errors.js';
import type { NamespaceApi } from './cluster/namespace-api.js';
import { blockingPods, judgeRollout, judgeStop } from './health/rollout.js';
import { chooseLog, readLog } from './pod-logs.js';
import { PreviewWorkloads } from './previews/preview-workloads.js';
import { Adoptions } from './observe/adoptions.js';
import { momentOf, observeIn, treeToJudge } from './observe/observation.js';
import { WorkloadChanges } from './observe/workload-changes.js';
import { Namespaces } from './observe/namespaces.js';
import { isOwnSecret, MaskLessons } from './observe/mask-lessons.js';
import { KubernetesInspector } from './inspect/kubernetes-inspector.js';
import { EnvSecrets } from './apply/env-secrets.js';
import { movesOf } from './apply/intent.js';
import { patchOnce } from './apply/patcher.js';
import { undoneIn } from './apply/undone.js';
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
    private readonly clusters: Clusters,
    private readonly adoptions: Adoptions,
    private readonly changes: WorkloadChanges,
    private readonly secrets: EnvSecrets,
    private readonly lessons: MaskLessons,
    private readonly namespaces: Namespaces,
    private readonly previews: PreviewWorkloads,
    private readonly leases: JobLeases,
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

  admitPreviews(app: App): Promise<Refusal | undefined> {
    return this.namespaces.rightsRefusal(placementOf(app), 'preview-namespace').catch(asRefusal);
  }

  placePreview(parent: App, suffix: string): Promise<PreviewPlace | Refusal> {
    return this.previews.place(parent, suffix).catch(asRefusal);
  }

  async apply(app: App, applyId: string, lease: Lease): Promise<void> {
    const { workload, container } = placementOf(app);
    let wasPatched: boolean;
    try {
      if (app.state === 'deleting') {
        if (isPreview(app)) await this.previews.remove(this.writer(app, lease), app);
        return;
      }
      const api = this.writer(app, lease);
      if (isPreview(app)) await this.previews.provide(api, app);
      const env = app.state === 'running' ? await this.secrets.provide(api, app) : undefined;
      const intent = { ...movesOf(app), applyId, fence: lease.fence, container, env };
      wasPatched = await patchOnce(api, workload, intent);
    } catch (error) {
      // RBAC, a quota or an admission rule will say the same next time.
      throw hasStatus(error, 400, 403, 413, 422) ? new PermanentError(describeError(error)) : error;
    }
    if (wasPatched) await this.unblock(app, applyId, lease);
  }

  async rollout(app: App, applyId: string): Promise<Rollout> {
    if (app.state === 'deleting') {
      return isPreview(app) ? this.previews.removal(app) : { phase: 'ready', instances: '' };
    }
    const place = placementOf(app);
    const tree = await this.tree(app);
    if (!tree || !isPatchedFor(tree.workload, applyId)) {
      // Either the watch is behind the patch, or the patch is no longer there.
      const workload = await readWorkload(this.clusters.api(place), place.workload);
      if (workload && isPatchedFor(workload, applyId)) return { phase: 'moving', progress: 0 };
      throw new PermanentError('Something else has overwritten or deleted the workload.');
    }
    const undone = undoneIn(tree.workload, app);
    if (undone) throw new PermanentError(undone);
    if (app.state !== 'running') return judgeStop(tree);
    return { ...judgeRollout(tree, Date.now()), applyAgain: blockingPodsOf(app, tree).length > 0 };
  }

  /** A Secret too many harms nothing, and the next job prunes again. */
  async finish(app: App, lease: Lease): Promise<void> {
    if (app.state === 'deleting') return;
    try {
      const tree = await this.tree(app);
      if (tree) await this.secrets.prune(this.writer(app, lease), app, tree);
    } catch (error) {
      this.log.error('Pruning Secrets failed', error, { appId: app.id });
    }
  }

  async observe(app: App): Promise<Observed> {
    try {
      const cache = this.clusters.cache(placementOf(app));
      await cache.loaded;
      const seen = await observeIn(cache, app);
      if (!cache.fault) return seen;
      return { health: 'unknown', domains: seen.domains, cause: runtimeError(cache.fault) };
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
      await this.lessons.teach(app, tree, this.clusters.cache(place).contents, secrets);
      return undefined;
    } catch (error) {
      return asRefusal(error);
    }
  }

  /** Only a watch that has seen the patch can tell the old pods from the new. */
  private async unblock(app: App, applyId: string, lease: Lease): Promise<void> {
    const tree = app.state === 'running' && (await this.tree(app));
    if (!tree || !isPatchedFor(tree.workload, applyId) || undoneIn(tree.workload, app)) return;
    const api = this.writer(app, lease);
    for (const pod of blockingPodsOf(app, tree)) await api.delete('pods', pod);
  }

  private async tree(app: App): Promise<WorkloadTree | undefined> {
    const place = placementOf(app);
    const cache = this.clusters.cache(place);
    await cache.current();
    return treeToJudge(cache, place.workload);
  }

  private writer(app: App, { appId, fence }: Lease): NamespaceApi {
    return this.clusters.api(placementOf(app), () => this.leases.isCurrent(appId, fence));
  }
}

const blockingPodsOf = ({ job }: App, tree: WorkloadTree): V1Pod[] =>
  blockingPods(tree, { goingBack: job?.endsAs !== undefined, now: Date.now() });

const runtimeError = (error: unknown): RawCause => ({
  kind: 'runtime-error',
  detail: describeError(error),
});
