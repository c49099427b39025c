import type { KubernetesObject } from '@kubernetes/client-node';
import { Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';
import { type App, placementOf, type Preview, previewSettingsOf, timingOf } from '#domain';
import { PermanentError, type PreviewPlace, type Rollout } from '../../runtime.js';
import { Clusters } from '../cluster/clusters.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import { APP_LABEL } from '../workload/marks.js';
import {
  containerOf,
  findWorkload,
  parseReference,
  readWorkload,
  templateOf,
} from '../workload/workload.js';
import { deploymentFor, ingressFor, portOf, serviceFor } from './manifests.js';

const MADE = ['ingresses', 'services', 'deployments', 'secrets'] as const;
/** The cluster removes these, once their Deployment has gone. */
const DEPENDENTS = ['replicasets', 'pods'] as const;

const NO_MODEL = "The app's workload, or its container, is gone.";

/** Makes and removes what a preview has in a cluster. In between it is a workload like any other. */
@Injectable()
export class PreviewWorkloads {
  constructor(private readonly clusters: Clusters) {}

  async place(parent: App, suffix: string): Promise<PreviewPlace | Refusal> {
    const { workload, container, ...place } = placementOf(parent);
    const { runtime } = parent;
    if (runtime.kind !== 'kubernetes') throw new Error(`${parent.id} is not a workload`);
    const found = findWorkload(await this.clusters.cache(place).current(workload), workload);
    const model = found && containerOf(templateOf(found), container);
    if (!model?.image) return new Refusal('wrong-state', NO_MODEL, { advice: 'Tell a person.' });

    // It names a Service too, so it must start with a letter and hold no dot.
    const stem = parseReference(workload).name.slice(0, 40).replaceAll('.', '-');
    const name = `preview-${stem}-${suffix}`;
    const { baseUrl } = previewSettingsOf(parent);
    const url = new URL(
      baseUrl?.replace('://', `://${name}.`) ?? `http://${name}.${place.namespace}.svc`,
    );
    const serves = portOf(model) !== undefined;
    return {
      runtime: {
        kind: 'kubernetes',
        ...place,
        workload: `deployment/${name}`,
        container,
        ...timingOf(runtime),
        unprobedSettleSeconds: runtime.unprobedSettleSeconds,
      },
      address: serves ? url.origin : null,
      model: { workload, image: model.image, host: serves && baseUrl ? url.hostname : undefined },
    };
  }

  /** The Deployment comes last: once that is there, so is the rest. */
  async provide(api: NamespaceApi, app: Preview): Promise<void> {
    const { workload, container } = placementOf(app);
    const { model } = app.preview;
    if (!model || (await readWorkload(api, workload))) return;
    const parent = await readWorkload(api, model.workload);
    const template = parent ? templateOf(parent) : {};
    const original = containerOf(template, container);
    if (!template.spec || !original) throw new PermanentError(NO_MODEL);

    const names = { appId: app.id, name: parseReference(workload).name };
    const port = portOf(original);
    if (port !== undefined) await api.create('services', serviceFor(names, port));
    if (model.host) await api.create('ingresses', ingressFor(names, model.host));
    await api.create('deployments', deploymentFor(names, template.spec, original));
  }

  /** Deletes all that bears the preview's label. */
  async remove(api: NamespaceApi, app: App): Promise<void> {
    for (const plural of MADE) {
      for (const item of await madeFor(api, app, plural)) await api.delete(plural, item);
    }
  }

  /** The watches say when to look, and the server itself whether all has gone. */
  async removal(app: App): Promise<Rollout> {
    const place = placementOf(app);
    const contents = await this.clusters.cache(place).current(place.workload);
    const left = DEPENDENTS.flatMap((plural): KubernetesObject[] => contents(plural)).filter(
      ({ metadata }) => metadata?.labels?.[APP_LABEL] === app.id,
    );
    if (left.length > 0) return { phase: 'moving', progress: 1 / (1 + left.length) };
    const api = this.clusters.api(place);
    const made = await Promise.all(MADE.map((plural) => madeFor(api, app, plural)));
    return made.flat().length === 0
      ? { phase: 'ready', instances: '' }
      : { phase: 'moving', progress: 1, applyAgain: true };
  }
}

const madeFor = async (
  api: NamespaceApi,
  { id }: App,
  plural: (typeof MADE)[number],
): Promise<KubernetesObject[]> =>
  (await api.list(plural, { labelSelector: `${APP_LABEL}=${id}` })).items;
