import type { KubernetesObject, V1Ingress } from '@kubernetes/client-node';
import { amountOf, type HelmRevision, type Source } from '#contracts';
import {
  type IsSame,
  kindOf,
  type Leaf,
  leavesOf,
  type Origin,
  type RawDifference,
  sameData,
} from '#domain';
import type { Sources } from '../../inspector.js';
import type { HttpRoute } from '../cluster/items.js';
import type { Digest } from '../spec/config-objects.js';
import { backendsOfHttpRoute, backendsOfIngress } from '../spec/routes.js';
import type { PodSetting } from '../spec/settings.js';
import { covers, fieldsIn } from './field-sets.js';
import { type Manifests, withoutNulls } from './manifests.js';
import { deletionOf, fieldOf, handedBack, noteOn } from './ownership.js';
import { appliedAt, isApply, sourceEntryOf, sourceOf } from './source.js';

/** An upgrade or a sync has written all its objects this soon after it began. */
const UPGRADE_MS = 60_000;

interface Surroundings {
  workload: string;
  /** By `kind/name`, as of the moment of the snapshot. */
  live: Map<string, KubernetesObject | undefined>;
  /** The metadata that an object had before it was deleted. */
  formerly: (object: string) => KubernetesObject | undefined;
  /** A job has yet to patch the workload, which comes last. */
  isBeingWritten: boolean;
  settings: PodSetting[];
  manifests: Manifests;
  digest: Digest;
}

/** What charts and git say of the values in one snapshot. */
export class SourceReading implements Sources {
  private readonly leaves = new Map<KubernetesObject, Map<string, Leaf>>();

  constructor(private readonly around: Surroundings) {}

  readonly isSame: IsSame = ({ path }, one, other) => {
    const [a, b] = [one?.value, other?.value];
    if (sameData(a, b)) return true;
    const name = /(?:^|\/)env\/([^/]+)$/.exec(path)?.[1];
    if (name === undefined) return isSameScalar(path, a, b);
    return this.digestsOf(name, a, b).some((each) => this.digestsOf(name, b, a).includes(each));
  };

  /** A manifest tells. Without one, Belay's note does, for as long as no apply has deleted that. */
  async undoerOf(difference: RawDifference): Promise<Source | undefined> {
    const { object, path, to } = difference;
    if (path === '' && !to) return this.makerOf(object);
    const item = this.itemOf(object);
    const source = item && sourceOf(item);
    if (!source) return undefined;
    // What is made again stays, unless Argo CD prunes it.
    if (path === '') return source.tool === 'argo-cd' && isClaimed(item, []) ? source : undefined;

    const undoes = (manifest: KubernetesObject): boolean => {
      const defined = this.leavesIn(object, manifest).get(path);
      if (defined) return !this.isSame(difference, defined, to);
      if (!to) return false;
      return (
        isCleared(manifest, to.segments) ||
        (isApply(sourceEntryOf(item)) && isNoted(item, difference))
      );
    };
    const manifests = await this.around.manifests.of(object, item);
    return (manifests.length > 0 ? manifests.some(undoes) : isNoted(item, difference))
      ? source
      : undefined;
  }

  async releaseOf(origin: Origin, differences: RawDifference[]): Promise<HelmRevision | undefined> {
    if (origin.kind !== 'outside' || !/helm/i.test(origin.via ?? 'helm')) return undefined;
    for (const object of new Set(differences.map((each) => each.object))) {
      const item = this.itemOf(object);
      const [latest] = await this.around.manifests.revisionsOf(item ?? {});
      if (!latest) continue;
      const agrees = ({ object: each, path, to }: RawDifference): boolean => {
        const manifest = latest.manifests.get(each);
        return !to && (!manifest || (path !== '' && !this.leavesIn(each, manifest).has(path)));
      };
      // A removal names no manager.
      if (origin.via ?? (origin.at - latest.at < UPGRADE_MS && differences.every(agrees)))
        return { name: latest.name, revision: latest.revision };
    }
    return undefined;
  }

  /** What would make a deleted object again. Only the workload is left to ask. */
  private async makerOf(object: string): Promise<Source | undefined> {
    const workload = this.itemOf(this.around.workload) ?? {};
    const revisions = await this.around.manifests.revisionsOf(workload);
    // The apply that has deleted the note may have yet to come to the object.
    const isUndecided = this.around.isBeingWritten || Date.now() - appliedAt(workload) < UPGRADE_MS;
    const isWanted =
      revisions.length > 0
        ? revisions.some(({ manifests }) => manifests.has(object))
        : isUndecided || isClaimed(workload, deletionOf(object));
    return isWanted ? sourceOf(workload) : undefined;
  }

  private itemOf(object: string): KubernetesObject | undefined {
    const live = this.around.live.get(object);
    return live ? handedBack(live) : this.around.formerly(object);
  }

  private leavesIn(object: string, manifest: KubernetesObject): Map<string, Leaf> {
    const known = this.leaves.get(manifest);
    if (known) return known;
    const [kind, plain] = [kindOf(object), withoutNulls(manifest)];
    const leaves = leavesOf(kind, { value: { ...plain, routes: routesIn(kind, plain) } });
    this.leaves.set(manifest, leaves);
    return leaves;
  }

  /** A snapshot has Belay's own variable as a digest. Git may catch up with a literal, or with a Secret of its own. */
  private digestsOf(name: string, value: unknown, other: unknown): string[] {
    const { settings, digest } = this.around;
    const digestOf = (text: string): string => digest(Buffer.from(text).toString('base64'));
    if (typeof value === 'string') return [value, digestOf(value.replaceAll('$$', '$'))];
    if (typeof other !== 'string') return [];
    return settings
      .filter((each) => each.isVariable && each.name === name && each.from !== 'literal')
      .map((each) => digestOf(each.value));
  }
}

/** A manifest may have `0.5` where the server has `500m`. */
const isSameScalar = (path: string, one: unknown, other: unknown): boolean =>
  path.includes('/resources/') &&
  [one, other].every((each) => typeof each === 'string' || typeof each === 'number') &&
  amountOf(String(one)) === amountOf(String(other));

function routesIn(kind: string, manifest: KubernetesObject): object | undefined {
  if (kind === 'ingress') return backendsOfIngress(manifest as V1Ingress);
  return kind === 'httproute' ? backendsOfHttpRoute(manifest as HttpRoute) : undefined;
}

/** Whether the manifest has a null in place of something that holds the value, as a bare `env:` is. */
function isCleared(value: unknown, [segment, ...rest]: string[]): boolean {
  if (value === null) return true;
  if (segment === undefined || typeof value !== 'object') return false;
  const child: unknown = Array.isArray(value)
    ? value.find((item: { name?: string } | null) => item?.name === segment)
    : (value as Record<string, unknown>)[segment];
  return isCleared(child, rest);
}

const isClaimed = (item: KubernetesObject, field: string[]): boolean =>
  noteOn(item)?.claimed.some((each) => sameData(each, field)) ?? false;

function isNoted(item: KubernetesObject, { from, to }: RawDifference): boolean {
  const field = fieldOf((to ?? from)?.segments ?? []);
  return (
    covers(noteOn(item)?.taken ?? {}, field) ||
    (isClaimed(item, field) && covers(fieldsIn(sourceEntryOf(item)), field))
  );
}
