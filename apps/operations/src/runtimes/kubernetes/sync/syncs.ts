import { Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';
import {
  type App,
  describeSource,
  kindOf,
  nameIn,
  type Pause,
  placementOf,
  type SyncStatus,
} from '#domain';
import { Settings } from '#settings';
import { handBack } from '../apply/hand-back.js';
import { type Patchable, type Target, update } from '../apply/update.js';
import { Clusters, type Place } from '../cluster/clusters.js';
import { asRefusal, ClusterError, hasStatus, ignoring } from '../cluster/errors.js';
import type { Application } from '../cluster/gitops-resources.js';
import type { HoldsLease, NamespaceApi, WriteOptions } from '../cluster/namespace-api.js';
import { targetOf } from '../repair/edits.js';
import { argoStatus, planArgoPause } from './argo-cd.js';
import { fluxRevision, planFluxPause, pluralOf } from './flux.js';
import { hasValue, type Lookup, type PausePlan, withValue, type Written } from './pause-plan.js';

const SYNCERS: Record<string, Patchable> = {
  application: 'applications',
  kustomization: 'kustomizations',
  helmrelease: 'helmreleases',
};

const REQUESTED_AT = ['metadata', 'annotations', 'reconcile.fluxcd.io/requestedAt'];

function targetIn({ object }: Pause): Target<Patchable> {
  const plural = SYNCERS[kindOf(object)];
  return plural ? { plural, name: nameIn(object) } : targetOf(object);
}

/** Reads and writes the one field that pauses a sync. It keeps no record. */
@Injectable()
export class Syncs {
  constructor(
    private readonly clusters: Clusters,
    private readonly settings: Settings,
  ) {}

  /** What must be paused for these writes to hold, each once. */
  async plan(app: App, all: Written[]): Promise<PausePlan[] | Refusal> {
    const lookup = this.lookup(placementOf(app));
    const plans = new Map<string, PausePlan>();
    for (const written of all) {
      const planFor = written.source.tool === 'argo-cd' ? planArgoPause : planFluxPause;
      const plan = await planFor(written, lookup).catch((error: unknown) =>
        refusalFor(written, error),
      );
      if (plan instanceof Refusal) return plan;
      if (plan && !plans.has(this.nameOf(plan.pause))) plans.set(this.nameOf(plan.pause), plan);
    }
    return [...plans.values()];
  }

  /**
   * Describes what `plan` would pause, for whoever asks for the job. It names nothing that may be
   * outside a grant.
   */
  async foretell(app: App, all: Written[]): Promise<string | Refusal | undefined> {
    const plans = await this.plan(app, all);
    if (plans instanceof Refusal) return plans;
    const objects = plans
      .filter(({ isAlreadyPaused }) => !isAlreadyPaused)
      .map(({ pause }) => pause.object);
    if (objects.length === 0) return plans.length > 0 ? 'Its sync is paused already.' : undefined;
    const isWide = plans.some(({ pause }) => kindOf(pause.object) in SYNCERS);
    return `The job first pauses the sync of ${objects.join(', ')}${isWide ? ', which holds up all else that is deployed by it' : ''}. If the job succeeds, that lasts until a person resumes it.`;
  }

  nameOf(pause: Pause): string {
    return this.clusters.addressOf(pause, pause.object);
  }

  /** Resolves to whether the server has stored it. */
  async pause(pause: Pause, mayWrite: HoldsLease): Promise<boolean> {
    const api = this.clusters.api(pause, mayWrite);
    const took = await this.set(api, pause);
    await handBack(api, targetIn(pause));
    return took;
  }

  /** A value that somebody else has set since is left as it is. */
  async resume(pause: Pause, mayWrite: HoldsLease): Promise<void> {
    const { source, field, value, former } = pause;
    const api = this.clusters.api(pause, mayWrite);
    await update(api, targetIn(pause), (live) =>
      live && hasValue(live, field, value) ? withValue(live, field, former) : undefined,
    );
    await handBack(api, targetIn(pause));
    if (source.tool !== 'flux' || !source.name || kindOf(pause.object) in SYNCERS) return;

    // Otherwise the Kustomization comes back to the object only after its interval.
    const { cluster, namespace } = pause;
    const home = this.clusters.api({ cluster, namespace: source.namespace ?? namespace }, mayWrite);
    await update(home, { plural: pluralOf(source), name: source.name }, (live) =>
      withValue(live, REQUESTED_AT, new Date().toISOString()),
    ).catch(ignoring(403, 422));
  }

  async status(pause: Pause): Promise<SyncStatus> {
    const { plural, name } = targetIn(pause);
    const live = await this.clusters.api(pause).get(plural, name);
    const isPaused = live !== undefined && hasValue(live, pause.field, pause.value);
    return pause.source.tool === 'argo-cd'
      ? { isPaused, ...argoStatus((live ?? {}) as Application) }
      : { isPaused, revision: await fluxRevision(pause.source, this.lookup(pause)) };
  }

  private async set(api: NamespaceApi, pause: Pause, options?: WriteOptions): Promise<boolean> {
    const { field, value } = pause;
    let found: unknown;
    const stored = await update(
      api,
      targetIn(pause),
      (live) =>
        hasValue((found = live), field, value) ? undefined : withValue(live, field, value),
      options,
    );
    return found !== undefined && hasValue(stored ?? found, field, value);
  }

  private lookup({ cluster, namespace }: Place): Lookup {
    return {
      cluster,
      namespace,
      argoNamespace: this.settings.env.BELAY_ARGOCD_NAMESPACE,
      get: (plural, home, name) =>
        this.clusters.api({ cluster, namespace: home }).get(plural, name),
      wouldTake: (pause) => this.set(this.clusters.api(pause), pause, { dryRun: true }),
    };
  }
}

function refusalFor({ source }: Written, error: unknown): Refusal {
  if (!(error instanceof ClusterError) || !hasStatus(error, 403, 422)) return asRefusal(error);
  return new Refusal(
    'runtime-unavailable',
    `Belay may not pause ${describeSource(source)}. Apply k8s/sync-pauser in its namespace.`,
    { advice: 'Tell a person.' },
  );
}
