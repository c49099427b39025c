import type { KubernetesObject, V1Secret } from '@kubernetes/client-node';
import { Injectable } from '@nestjs/common';
import {
  type App,
  applyIdOf,
  hasBegun,
  kindOf,
  nameIn,
  objectsOf,
  openJob,
  type OriginOf,
  placementOf,
  type RawDifference,
  type Snapshot,
} from '#domain';
import { Vault } from '#secrets';
import { SealedEdits } from '../../../repairs/sealed-edits.js';
import type { Earlier, SpecReading } from '../../inspector.js';
import type { Edit } from '../../repairer.js';
import { Clusters } from '../cluster/clusters.js';
import type { NamespaceCache } from '../cluster/namespace-cache.js';
import { describeUnseen } from '../cluster/rights.js';
import { versionOf } from '../cluster/watch-cache.js';
import type { Workload } from '../kinds/index.js';
import { MaskUpdater } from '../observe/mask-updater.js';
import { Manifests } from '../sources/manifests.js';
import { SourceReading } from '../sources/source-reading.js';
import { isPatchedFor, MARKS } from '../workload/marks.js';
import { annotationsOf, named } from '../workload/metadata.js';
import { configReferences } from '../workload/references.js';
import { secretsNamed, secretsOf, valuesIn } from '../workload/secrets.js';
import { treeIn } from '../workload/tree.js';
import { referenceTo, templateOf } from '../workload/workload.js';
import type { Digest } from './config-objects.js';
import { isOthers, mayBeRepairs } from './job-share.js';
import { dataWrittenAt, originIn } from './origins.js';
import { settingsOf } from './settings.js';
import { snapshotOf } from './snapshot.js';
import { unseenIn, WATCHED } from './watched.js';

/** Reads all that decides how a workload runs, for its timeline. */
@Injectable()
export class SpecReader {
  constructor(
    private readonly clusters: Clusters,
    private readonly edits: SealedEdits,
    private readonly maskUpdater: MaskUpdater,
    private readonly vault: Vault,
  ) {}

  async read(app: App, earlier: Earlier): Promise<SpecReading | undefined> {
    const edits = await this.unsettledEditsOf(app);
    const place = placementOf(app);
    const cache = this.clusters.cache(place);
    const contents = await cache.current(place.workload);
    const first = treeIn(contents, place.workload);
    const names = first ? secretsOf(first) : [];
    const secrets = await secretsNamed(this.clusters.api(place), names);

    // All the rest is taken at one moment, by which the workload may need another Secret.
    const tree = treeIn(contents, place.workload);
    if (tree && secretsOf(tree).some((name) => !names.includes(name)))
      return this.read(app, earlier);
    const unseen = unseenIn(cache);
    const { previous, good } = earlier;
    const digest = this.digestFor(app);
    const snapshot = tree
      ? snapshotOf({
          workload: tree.workload,
          container: place.container,
          contents,
          secrets,
          unseen,
          previous,
          good,
          digest,
        })
      : previous && withMissing(previous, place.workload);
    if (!snapshot) return undefined;

    const live = new Map(
      Object.keys(snapshot.objects).map((object) => [
        object,
        objectInCache(object, cache, secrets),
      ]),
    );
    const applyId = tree && newApplyIn(tree.workload, app, earlier);
    const job = openJob(app);
    const originOf: OriginOf = (object, differences) => {
      const now = Date.now();
      const isJobs = (difference: RawDifference): boolean =>
        !tree || !isOthers(difference, tree.workload, app, earlier.readAt ?? 0);
      if (object === place.workload && applyId && differences.every(isJobs))
        return { kind: 'job', applyId, at: now };
      const item = live.get(object);
      const origin = item && originIn(item, differences, { readAt: earlier.readAt ?? 0, now });
      if (!job || !hasBegun(job) || object === place.workload) return origin;
      // A repair writes other objects too, and any job takes one back. A deletion names no manager.
      const mayHaveWritten =
        Boolean(job.repair?.objects.includes(object)) ||
        Boolean(origin && app.unsettledRepairs?.some((id) => id !== job.repair?.id));
      return mayHaveWritten && (!item || mayBeRepairs(item, differences, job, edits))
        ? { kind: 'job', applyId: applyIdOf(job), at: now }
        : origin;
    };

    const spec = tree && templateOf(tree.workload).spec;
    const values = valuesIn(secrets);
    const read = new Set(
      configReferences(spec)
        .filter(({ by }) => by !== 'driver')
        .map(referenceTo),
    );
    const settings = settingsOf(spec, contents, values);
    const reading = {
      snapshot,
      originOf,
      sources: new SourceReading({
        workload: place.workload,
        live,
        isBeingWritten: Boolean(job && tree && !isPatchedFor(tree.workload, applyIdOf(job))),
        formerly: (object) => (snapshot.objects[object] ?? previous?.objects[object])?.rest,
        settings,
        manifests: new Manifests(this.clusters.api(place)),
        digest,
      }),
      applyId,
      versions: Object.fromEntries(
        Object.entries(WATCHED).map(([kind, plural]) => [
          kind,
          // A job may have shown the cache a later workload than its watch has.
          Math.max(
            cache.versionOf(plural),
            tree && kind === kindOf(place.workload) ? versionOf(tree.workload) : 0,
          ),
        ]),
      ),
      config: [...live].flatMap(([object, item]) =>
        item && read.has(object) ? [{ object, writtenAt: dataWrittenAt(item) }] : [],
      ),
      addresses: objectsOf(snapshot, 'service').map(({ name }) =>
        this.clusters.addressOf(place, name),
      ),
      settings,
      notSeen: [
        ...unseen.map((plural) => describeUnseen(plural, cache.faultOf(plural))),
        ...names
          .filter((name) => !secrets.has(name))
          .map((name) => `secret/${name}: Belay lacks the right to get it`),
      ],
    };
    if (tree) await this.maskUpdater.update(app, tree, contents, values);
    return reading;
  }

  digestFor(app: App): Digest {
    return (value) => this.vault.sign([app.id, value]);
  }

  private async unsettledEditsOf(app: App): Promise<Edit[]> {
    const ids = openJob(app) ? (app.unsettledRepairs ?? []) : [];
    const edits = await Promise.all(ids.map((id) => this.edits.open(app, id)));
    return edits.flatMap((each) => each ?? []);
  }
}

function objectInCache(
  object: string,
  cache: NamespaceCache,
  secrets: Map<string, V1Secret | null>,
): KubernetesObject | undefined {
  const name = nameIn(object);
  const plural = WATCHED[kindOf(object)];
  return plural
    ? named<KubernetesObject>(cache.contents(plural), name)
    : (secrets.get(name) ?? undefined);
}

const withMissing = (snapshot: Snapshot, object: string): Snapshot => ({
  ...snapshot,
  objects: {
    ...snapshot.objects,
    [object]: { value: {}, ...snapshot.objects[object], missing: true },
  },
});

/** `kubectl rollout undo` brings an old mark back, so only one of the latest job's counts. */
function newApplyIn(
  workload: Workload,
  { job }: App,
  { applyId: known }: Earlier,
): string | undefined {
  const mark = annotationsOf(workload)[MARKS.revision];
  if (!job || mark === known || known === applyIdOf(job)) return undefined;
  return mark === job.id || mark === applyIdOf(job) ? mark : undefined;
}
