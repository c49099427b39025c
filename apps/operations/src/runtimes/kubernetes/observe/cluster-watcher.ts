import { Refusal, observeWorkload } from '#contracts';
import { type App, openJob, placementOf } from '#domain';
import type { AdoptedApps, LeaderLeases, Observation, VersionedApp } from '#store';
import type { Log } from '#telemetry';
import type { Executor } from '../../../execution/executor.js';
import type { Observer } from '../../observer.js';
import type { Clusters } from '../cluster/clusters.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { inspectIn } from '../health/inspection.js';
import { treeIn } from '../workload/tree.js';

const READS_AT_ONCE = 8;
const RETRY_MS = 5000;
/** Secrets are not watched, so a key that is added to one is noticed only by looking. */
const REREAD_MS = 10 * 60_000;

export interface WatcherTools {
  clusters: Clusters;
  adopted: AdoptedApps;
  leaders: LeaderLeases;
  executor: Executor;
  observer: Observer;
  log: Log;
}

/** Keeps the record of one cluster's apps up with its watches. Only the leader among the replicas does. */
export class ClusterWatcher {
  private apps: VersionedApp[] = [];
  private readonly lastRead = new Map<string, { sign: string; until: number }>();
  private readonly reading = new Map<string, Promise<void>>();

  constructor(
    private readonly cluster: string,
    private readonly tools: WatcherTools,
  ) {}

  /** It waits for no cluster, so a slow namespace holds up no other. */
  async pass(): Promise<void> {
    const { clusters, adopted, leaders, observer } = this.tools;
    if (!(await leaders.hold(this.leaseName))) return;
    this.apps = await adopted.inCluster(this.cluster, this.apps);
    const ids = new Set(this.apps.map(({ app }) => app.id));
    for (const id of this.lastRead.keys()) if (!ids.has(id)) this.lastRead.delete(id);

    const seen: Observation[] = [];
    for (const { app, version } of this.apps) {
      const { loading, fault, contents } = clusters.cache(placementOf(app));
      // What the last leader saw still stands.
      if (loading) continue;
      const { health, domains } = inspectIn(contents, app);
      seen.push({ appId: app.id, health: fault ? 'unknown' : health, domains });
      if (!fault && !openJob(app)) this.readIfDue(app, `${version} ${signOf(contents, app)}`);
    }
    await observer.report(seen);
  }

  async resign(): Promise<void> {
    await Promise.all(this.reading.values());
    await this.tools.leaders.resign(this.leaseName);
  }

  private get leaseName(): string {
    return `cluster:${this.cluster}`;
  }

  private readIfDue(app: App, sign: string): void {
    const last = this.lastRead.get(app.id);
    if (last?.sign === sign && performance.now() < last.until) return;
    if (this.reading.has(app.id) || this.reading.size >= READS_AT_ONCE) return;
    const done = async (): Promise<void> => {
      const holdsFor = (await this.read(app)) ? REREAD_MS : RETRY_MS;
      this.lastRead.set(app.id, { sign, until: performance.now() + holdsFor });
      this.reading.delete(app.id);
    };
    this.reading.set(app.id, done());
  }

  private async read({ id, organizationId }: App): Promise<boolean> {
    const { executor, log } = this.tools;
    try {
      const result = await executor.asSystem(organizationId, observeWorkload, { app: id });
      return !(result instanceof Refusal);
    } catch (error) {
      log.error('Reading a workload failed', error, { appId: id });
      return false;
    }
  }
}

/** Changes whenever a reading could find something new. A new pod may have new Secrets' values. */
function signOf(contents: Contents, app: App): string {
  const { workload, pods = [] } = treeIn(contents, placementOf(app).workload) ?? {};
  return [
    workload?.metadata?.resourceVersion,
    ...pods.map(({ metadata }) => metadata?.uid),
    ...contents('scaledobjects').map(({ metadata, spec }) =>
      JSON.stringify([metadata?.annotations, spec?.scaleTargetRef]),
    ),
  ].join();
}
