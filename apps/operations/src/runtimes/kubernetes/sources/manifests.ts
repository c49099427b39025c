import type { KubernetesObject } from '@kubernetes/client-node';
import type { DefinedFields } from '#contracts';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import type { Workload } from '../kinds/index.js';
import { referenceOf } from '../workload/workload.js';
import { definedIn } from './defined-fields.js';
import { currentRevisionsOf, type Revision } from './helm-record.js';
import { helmReleaseOf, lastApplied, sourceOf } from './source.js';

/** What the sources of a namespace's objects last applied. It asks the cluster once for each Helm release. */
export class Manifests {
  private readonly releases = new Map<string, Promise<Revision[]>>();

  constructor(private readonly api: NamespaceApi) {}

  /** The latest comes first. */
  async revisionsOf(item: KubernetesObject): Promise<Revision[]> {
    const name = helmReleaseOf(item);
    if (name === undefined) return [];
    const revisions = this.releases.get(name) ?? currentRevisionsOf(this.api, name);
    this.releases.set(name, revisions);
    return revisions;
  }

  /**
   * The manifests that may be applied next. A server-side apply leaves none. One is empty if its
   * revision lacks the object.
   */
  async of(object: string, item: KubernetesObject): Promise<KubernetesObject[]> {
    const revisions = await this.revisionsOf(item);
    if (revisions.length > 0) return revisions.map(({ manifests }) => manifests.get(object) ?? {});
    return [lastApplied(item)].filter((manifest) => manifest !== undefined);
  }

  /** Helm's record is read only for a HelmRelease, where a wrong guess would pause a whole release. */
  async definedIn(workload: Workload, container: string): Promise<DefinedFields> {
    const object = referenceOf(workload);
    const [manifest] =
      sourceOf(workload)?.tool === 'helm-release' ? await this.of(object, workload) : [];
    return definedIn(workload, container, manifest);
  }
}

/** In a manifest, a null stands for a field that is to be removed. */
export const withoutNulls = <Item>(manifest: Item): Item =>
  JSON.parse(JSON.stringify(manifest), (_key, value: unknown) => value ?? undefined) as Item;
