import { Injectable } from '@nestjs/common';
import { type KubernetesRuntime, Refusal } from '#contracts';
import {
  decideAdoption,
  describeOwner,
  describeReleaser,
  type PastRevision,
  readOnlyRefusal,
} from '#domain';
import { newId, type Owned } from '#store';
import type { Adoption } from '../../runtime.js';
import { Clusters, type Place } from '../cluster/clusters.js';
import { asRefusal } from '../cluster/errors.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { rightsToAdopt } from '../cluster/rights.js';
import { rulesOf, type Workload } from '../kinds/index.js';
import { releaserOf } from '../workload/owners.js';
import { selectorInWords } from '../workload/selectors.js';
import { revisionsOf } from '../workload/tree.js';
import {
  containerOf,
  containersOf,
  readWorkload,
  selectorOf,
  templateOf,
  unprobedIn,
} from '../workload/workload.js';
import { Namespaces } from '../observe/namespaces.js';
import { Recorder } from '../observe/recorder.js';
import { WorkloadReader } from '../observe/workload-reader.js';

/** Takes a workload as it stands. It writes nothing to the cluster. */
@Injectable()
export class Adoptions {
  constructor(
    private readonly clusters: Clusters,
    private readonly namespaces: Namespaces,
    private readonly reader: WorkloadReader,
    private readonly recorder: Recorder,
  ) {}

  async prepare(app: Owned, config: KubernetesRuntime): Promise<Adoption | Refusal> {
    const place = this.namespaces.locate(config);
    if (place instanceof Refusal) return place;
    // Asked first as well, so that no answer tells what is in another organization's namespace.
    const refusal = await this.namespaces.ownerRefusal(app.organizationId, place);
    if (refusal) return refusal;
    try {
      return (
        (await this.namespaces.rightsRefusal(
          place,
          'managed-namespace',
          rightsToAdopt(config.workload),
        )) ?? (await this.read(app, { ...config, ...place }))
      );
    } catch (error) {
      return asRefusal(error);
    }
  }

  private async read(app: Owned, config: KubernetesRuntime & Place): Promise<Adoption | Refusal> {
    const api = this.clusters.api(config);
    const workload = await readWorkload(api, config.workload);
    if (!workload) return new Refusal('not-found', `That namespace has no ${config.workload}.`);
    const container = containerOf(templateOf(workload), config.container);
    if (!container) {
      const known = containersOf(templateOf(workload)).map(({ name }) => name);
      return new Refusal('invalid-arguments', `container: the workload has ${known.join(', ')}.`);
    }

    const runtime = { ...config, container: container.name };
    const contents = await this.clusters.cache(config).current(config.workload);
    const [reading, history] = await Promise.all([
      this.reader.read({ ...app, runtime }, { workload, container, contents, pods: [] }),
      this.history(runtime, workload),
    ]);

    const complete: Adoption['complete'] = async (stream, execution) => {
      const refusal = await this.namespaces.reserve(app.organizationId, config);
      if (refusal) return refusal;
      await this.recorder.record(execution, stream, reading, (seen) =>
        decideAdoption(stream.state, seen, history),
      );
      return undefined;
    };
    const warning =
      readOnlyRefusal(reading.facts)?.message ?? warningOf(workload, runtime, contents);
    return { runtime, complete, warning };
  }

  private async history(
    runtime: KubernetesRuntime & Place,
    workload: Workload,
  ): Promise<PastRevision[]> {
    if (!rulesOf(workload).hasRollouts) return [];
    const api = this.clusters.api(runtime);
    const selectors = { labelSelector: selectorInWords(selectorOf(workload)) };
    const { items } = await api.list(rulesOf(workload).history, selectors);
    return revisionsOf(workload, items).flatMap(({ number, template, at }) => {
      const image = containerOf(template, runtime.container)?.image;
      return image ? [{ jobId: newId('job'), number, image, at: at.toISOString() }] : [];
    });
  }
}

function warningOf(
  workload: Workload,
  runtime: KubernetesRuntime,
  contents: Contents,
): string | undefined {
  const releaser = releaserOf(workload, contents);
  if (releaser)
    return `${describeReleaser(describeOwner(releaser))} So it may show as stopped, and changes are refused.`;
  if (!rulesOf(workload).hasRollouts) return undefined;
  const unprobed = unprobedIn(templateOf(workload));
  return unprobed.length > 0
    ? `These containers have no readiness probe: ${unprobed.join(', ')}. A job takes one for working once it has stayed up for ${runtime.unprobedSettleSeconds} seconds, and misses a later crash.`
    : undefined;
}
