import type { V1Pod } from '@kubernetes/client-node';
import { Injectable } from '@nestjs/common';
import { type App, isPreview, placementOf } from '#domain';
import { JobLeases, type Lease } from '#store';
import { describeError } from '#telemetry';
import { PermanentError } from '../../runtime.js';
import { Clusters } from '../cluster/clusters.js';
import { hasStatus } from '../cluster/errors.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import { PreviewWorkloads } from '../previews/preview-workloads.js';
import type { WorkloadTree } from '../workload/tree.js';
import { containerOf, templateOf } from '../workload/workload.js';
import { EnvSecrets } from './env-secrets.js';
import { movesOf } from './intent.js';
import { patchOnce } from './patcher.js';

/** All of Belay's writes to a cluster start here. Nothing else has an API that may write. */
@Injectable()
export class Writer {
  constructor(
    private readonly clusters: Clusters,
    private readonly secrets: EnvSecrets,
    private readonly previews: PreviewWorkloads,
    private readonly leases: JobLeases,
  ) {}

  /** Makes the cluster hold what the app's open job wants. Asked twice, it writes once. */
  async apply(app: App, applyId: string, lease: Lease): Promise<void> {
    try {
      if (app.state !== 'deleting') await this.write(this.api(app, lease), app, applyId, lease);
      else if (isPreview(app)) await this.previews.remove(this.api(app, lease), app);
    } catch (error) {
      // RBAC, a quota or an admission rule will say the same next time.
      throw hasStatus(error, 400, 403, 413, 422) ? new PermanentError(describeError(error)) : error;
    }
  }

  async deletePods(app: App, pods: V1Pod[], lease: Lease): Promise<void> {
    for (const pod of pods) await this.api(app, lease).delete('pods', pod);
  }

  pruneSecrets(app: App, tree: WorkloadTree, lease: Lease): Promise<void> {
    return this.secrets.prune(this.api(app, lease), app, tree);
  }

  private async write(
    api: NamespaceApi,
    app: App,
    applyId: string,
    { fence }: Lease,
  ): Promise<void> {
    const { workload, container } = placementOf(app);
    if (isPreview(app)) await this.previews.provide(api, app);
    const env = app.state === 'running' ? await this.secrets.provide(api, app) : undefined;
    const intent = { ...movesOf(app), applyId, fence, container, env };

    // A webhook may store another image than the one that is sent.
    const trial = intent.image && (await patchOnce(api, workload, intent, { dryRun: true }));
    const storedImage = trial ? containerOf(templateOf(trial), container)?.image : undefined;
    await patchOnce(api, workload, { ...intent, storedImage });
  }

  private api(app: App, { appId, fence }: Lease): NamespaceApi {
    return this.clusters.api(placementOf(app), () => this.leases.isCurrent(appId, fence));
  }
}
