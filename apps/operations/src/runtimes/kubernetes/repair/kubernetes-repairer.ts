import { Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';
import {
  type App,
  isOnHold,
  pausesSyncs,
  placementOf,
  type Scope,
  sentences,
  untriedObjection,
} from '#domain';
import { Apps } from '#store';
import type { RepairContext, RepairDraft, Repairer, Wish } from '../../repairer.js';
import { Clusters } from '../cluster/clusters.js';
import { asRefusal, ignoring } from '../cluster/errors.js';
import type { Items } from '../cluster/items.js';
import type { Workload } from '../kinds/index.js';
import { Namespaces } from '../observe/namespaces.js';
import { Manifests } from '../sources/manifests.js';
import { snapshotOf } from '../spec/snapshot.js';
import { SpecReader } from '../spec/spec-reader.js';
import { unseenIn } from '../spec/watched.js';
import { Syncs } from '../sync/syncs.js';
import { syncedByEdit } from '../sync/written.js';
import { claimNamesIn } from '../workload/pods.js';
import { secretNamesIn, secretsNamed, valuesIn } from '../workload/secrets.js';
import { treeIn } from '../workload/tree.js';
import { templateOf } from '../workload/workload.js';
import { dangersOf } from './dangers/index.js';
import { liveObject } from './edits.js';
import { hookRunsOf } from './hook-runs.js';
import { strategyRefusal, missingRefusal, ownerRefusal, rightsFor } from './obstacles.js';
import { type Outcome, outcomeOf, type Reader } from './outcome.js';
import type { Situation, Solution } from './situation.js';
import { solve } from './solve.js';
import { warningFor } from './warnings.js';

/** Gathers the facts for a repair. What to edit, and whether that is safe, is for the rules beside it. */
@Injectable()
export class KubernetesRepairer implements Repairer {
  constructor(
    private readonly clusters: Clusters,
    private readonly namespaces: Namespaces,
    private readonly specs: SpecReader,
    private readonly syncs: Syncs,
    private readonly apps: Apps,
  ) {}

  draft(app: App, wish: Wish, context: RepairContext): Promise<RepairDraft | Refusal> {
    return this.work(app, wish, context).catch(asRefusal);
  }

  private async work(app: App, wish: Wish, context: RepairContext): Promise<RepairDraft | Refusal> {
    const place = placementOf(app);
    const { workload: reference, container } = place;
    const cache = this.clusters.cache(place);
    const contents = await cache.current(reference);
    const tree = treeIn(contents, reference);
    if (!tree)
      return new Refusal('wrong-state', `There is no ${reference}.`, { advice: 'Tell a person.' });

    const since = 'since' in wish ? wish.since : [];
    const target = since[0]?.from;
    const unseen = unseenIn(cache);
    const api = this.clusters.api(place);
    const known = new Map<string, ReturnType<typeof secretsNamed>>();
    const read: Reader = async (workload, within, previous) => {
      // Most repairs leave a workload the Secrets that it has, and those are read once.
      const names = secretNamesIn([templateOf(workload).spec]);
      const reading = known.get(names.join()) ?? secretsNamed(api, names);
      known.set(names.join(), reading);
      const secrets = await reading;
      const digest = this.specs.digestFor(app);
      const sources = {
        workload,
        container,
        contents: within,
        secrets,
        unseen,
        previous,
        good: target,
        digest,
      };
      return { snapshot: snapshotOf(sources), secrets: valuesIn(secrets) };
    };
    const present = await read(tree.workload, contents, context.specs.current);
    const situation = { reference, container, tree, contents, unseen, current: present.snapshot };
    const solution = solve(situation, wish);
    if (solution instanceof Refusal) return solution;

    const outcome = await outcomeOf(situation, solution, { present, read });
    const warning =
      wish.action === 'rollback'
        ? undefined
        : ((await this.obstacle(app, situation, solution, outcome)) ??
          (await this.warning(app, situation, solution, outcome)));
    if (warning instanceof Refusal) return warning;

    const { edits, restarts, evicts, leftOut = [], moves = outcome.moves } = solution;
    const { before, after, values, differences, release, variables, replacesPods } = outcome;
    const dangers = await dangersOf({
      ...context,
      app,
      tree,
      before,
      after,
      edits,
      values,
      differences,
      since,
      target,
      hookRuns: () => hookRunsOf(api, tree.workload),
      mayChange: (other) => this.mayChange(app, other, context.scope),
    });
    return {
      edits,
      restarts,
      evicts,
      leftOut,
      moves,
      differences,
      release,
      variables,
      replacesPods,
      dangers,
      warning,
    };
  }

  /** A refusal if the repair needs a pause that cannot be had. */
  private async warning(
    app: App,
    situation: Situation,
    { edits }: Solution,
    outcome: Outcome,
  ): Promise<string | Refusal | undefined> {
    const { contents, container, tree } = situation;
    const manifests = new Manifests(this.clusters.api(placementOf(app)));
    const defined = await manifests.definedIn(tree.workload, container);
    const written = pausesSyncs(app)
      ? edits.flatMap((edit) => syncedByEdit(edit, liveObject(edit.object, contents), defined))
      : [];
    const pause = await this.syncs.foretell(app, written);
    if (pause instanceof Refusal) return pause;
    return sentences(await warningFor(situation, edits, outcome, manifests), pause) || undefined;
  }

  private async obstacle(
    app: App,
    situation: Situation,
    solution: Solution,
    outcome: Outcome,
  ): Promise<Refusal | undefined> {
    const { after, snapshot, values, replacesPods, addsPods } = outcome;
    const rights = rightsFor(solution);
    return (
      ownerRefusal(app, situation, solution.edits, values) ??
      (replacesPods && !solution.evicts ? strategyRefusal(situation, after.workload) : undefined) ??
      (replacesPods || addsPods
        ? missingRefusal(after.workload, snapshot, await this.claims(app, after.workload))
        : undefined) ??
      (await this.namespaces.rightsRefusal(placementOf(app), 'managed-namespace', rights))
    );
  }

  private async claims(
    app: App,
    workload: Workload,
  ): Promise<Items['persistentvolumeclaims'][] | undefined> {
    if (claimNamesIn(templateOf(workload).spec).length === 0) return undefined;
    const listing = this.clusters.api(placementOf(app)).list('persistentvolumeclaims');
    return (await listing.catch(ignoring(403)))?.items;
  }

  private async mayChange(app: App, reference: string, scope: Scope): Promise<boolean> {
    const claims = await this.namespaces.claims(app.organizationId, placementOf(app), reference);
    const claim = claims instanceof Refusal ? undefined : claims[0];
    const found = claim && (await this.apps.find(scope, claim.appId));
    if (!found || found instanceof Refusal || untriedObjection(found, 'restore')) return false;
    return !found.protected && !isOnHold(found.app) && !found.app.workload?.facts.held;
  }
}
