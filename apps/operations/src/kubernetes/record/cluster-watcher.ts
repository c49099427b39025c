import { Refusal, observeWorkload } from '#contracts';
import { type App, openJob, placementOf } from '#domain';
import type { AdoptedApps, Duties, Observation, VersionedApp } from '#store';
import type { Log } from '#telemetry';
import type { Executor } from '../../execution/executor.js';
import type { Observer } from '../../runtimes/observer.js';
import type { Clusters } from '../cluster/clusters.js';
import type { Contents } from '../cluster/namespace-mirror.js';
import { inspectIn } from '../judge/inspection.js';
import { sceneIn } from '../workload/scene.js';

const SURVEYS_AT_ONCE = 8;
const RETRY_MS = 5000;
/** Secrets are not watched, so a key that is added to one is noticed only by looking. */
const RESURVEY_MS = 10 * 60_000;

export interface WatcherTools {
  clusters: Clusters;
  adopted: AdoptedApps;
  duties: Duties;
  executor: Executor;
  observer: Observer;
  log: Log;
}

/** Keeps the record of one cluster's apps up with its watches. One replica at a time has this duty. */
export class ClusterWatcher {
  private apps: VersionedApp[] = [];
  private readonly surveyed = new Map<string, { sign: string; until: number }>();
  private readonly surveying = new Map<string, Promise<void>>();

  constructor(
    private readonly cluster: string,
    private readonly tools: WatcherTools,
  ) {}

  /** It waits for no cluster, so a slow namespace holds up no other. */
  async pass(): Promise<void> {
    const { clusters, adopted, duties, observer } = this.tools;
    if (!(await duties.hold(this.duty))) return;
    this.apps = await adopted.inCluster(this.cluster, this.apps);
    const ids = new Set(this.apps.map(({ app }) => app.id));
    for (const id of this.surveyed.keys()) if (!ids.has(id)) this.surveyed.delete(id);

    const seen: Observation[] = [];
    for (const { app, version } of this.apps) {
      const { loading, fault, contents } = clusters.mirror(placementOf(app));
      // What the last holder of this duty saw still stands.
      if (loading) continue;
      const { health, domains } = inspectIn(contents, app);
      seen.push({ appId: app.id, health: fault ? 'unknown' : health, domains });
      if (!fault && !openJob(app)) this.surveyIfDue(app, `${version} ${signOf(contents, app)}`);
    }
    await observer.report(seen);
  }

  async resign(): Promise<void> {
    await Promise.all(this.surveying.values());
    await this.tools.duties.resign(this.duty);
  }

  private get duty(): string {
    return `cluster:${this.cluster}`;
  }

  private surveyIfDue(app: App, sign: string): void {
    const last = this.surveyed.get(app.id);
    if (last?.sign === sign && performance.now() < last.until) return;
    if (this.surveying.has(app.id) || this.surveying.size >= SURVEYS_AT_ONCE) return;
    const done = async (): Promise<void> => {
      const holdsFor = (await this.survey(app)) ? RESURVEY_MS : RETRY_MS;
      this.surveyed.set(app.id, { sign, until: performance.now() + holdsFor });
      this.surveying.delete(app.id);
    };
    this.surveying.set(app.id, done());
  }

  private async survey({ id, organizationId }: App): Promise<boolean> {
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

/** Changes whenever a survey could find something new. A new pod may have new Secrets' values. */
function signOf(contents: Contents, app: App): string {
  const { workload, pods = [] } = sceneIn(contents, placementOf(app).workload) ?? {};
  return [
    workload?.metadata?.resourceVersion,
    ...pods.map(({ metadata }) => metadata?.uid),
    ...contents('scaledobjects').map(({ metadata, spec }) =>
      JSON.stringify([metadata?.annotations, spec?.scaleTargetRef]),
    ),
  ].join();
}
