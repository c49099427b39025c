import { objects } from '../../k8s/support/cluster.js';
import { gitopsControllers, type Repository } from '../../k8s/support/gitops.js';
import { type Installation, INSTALLERS } from '../../k8s/support/installers.js';
import { manifestOf } from '../../k8s/support/manifests.js';
import type { Json } from '../../support/json.js';
import { eventually } from '../../support/wait.js';
import { type Choosing, PATIENCE_SECONDS, type Stage, type Target } from '../stage.js';
import { chooseStep } from './choices.js';
import { type FieldName, FIELDS, type Part } from './fields.js';

const gitops = gitopsControllers();

const SYNCERS = {
  'Argo CD': (_: string, name: string) => gitops.argo(name),
  'Argo CD, server-side': (_: string, name: string) => gitops.argo(name, { serverSide: true }),
  'a Kustomization': (_: string, name: string) => gitops.flux(name),
  'a HelmRelease': gitops.helmRelease,
};

export interface Sort {
  tool: 'Helm 3' | 'Helm 4' | keyof typeof SYNCERS;
  kind?: 'StatefulSet';
  isProtected?: true;
  isPassing?: true;
}

/** A run takes its workloads from here, round and round. */
export const SORTS: Sort[] = [
  { tool: 'Helm 3' },
  { tool: 'Helm 4', isProtected: true },
  { tool: 'Helm 4', isPassing: true },
  { tool: 'Argo CD' },
  { tool: 'a Kustomization' },
  { tool: 'a HelmRelease' },
  { tool: 'Helm 4' },
  { tool: 'Helm 3', kind: 'StatefulSet' },
  { tool: 'Argo CD, server-side' },
  { tool: 'Helm 3', isProtected: true },
];

/** A Helm that loses its API server half way leaves a release that takes no upgrade. So none runs during a restart. */
export const API_SERVER = 'the API server';

let serials = 0;

/** A workload with a ConfigMap and a Service, and all that its team does to them outside Belay. */
export class Workload implements Target {
  id = '';
  isResting = false;
  readonly cancels = true;
  readonly isPassing;
  readonly protectedIn;
  private readonly installation: Installation;
  private readonly repository?: Repository;

  constructor(
    private readonly stage: Stage,
    readonly namespace: string,
    readonly name: string,
    readonly sort: Sort,
    private readonly environmentId: string,
  ) {
    const { tool, isPassing, isProtected } = sort;
    this.isPassing = isPassing;
    this.protectedIn = isProtected && environmentId;
    if (tool === 'Helm 3' || tool === 'Helm 4')
      this.installation = INSTALLERS[tool](namespace, name);
    else {
      this.installation = this.repository = SYNCERS[tool](namespace, name);
      gitops.halt(this.repository);
    }
  }

  get isSynced() {
    return this.repository !== undefined;
  }

  private get runtime() {
    const workload = `${this.sort.kind?.toLowerCase() ?? 'deployment'}/${this.name}`;
    return { kind: 'kubernetes', namespace: this.namespace, workload, settleSeconds: 0.3 };
  }

  choose(choosing: Choosing) {
    return chooseStep(choosing, this, this.stage);
  }

  async adopt() {
    const { environmentId, name, runtime } = this;
    const adopt = () => this.stage.demand('POST', '/apps', { environmentId, name, runtime });
    this.id = (await eventually(adopt)).id;
  }

  /** The settings that the last release lacks. */
  async configure() {
    const bounds = { minReplicas: 1, maxReplicas: 3, maxMemory: '1Gi' };
    const runtime = { ...this.runtime, provenSeconds: 0.3, gitops: 'pause', bounds };
    // That is refused while a job is open, which could otherwise be always.
    this.isResting = true;
    await eventually(
      () => this.stage.demand('PATCH', `/apps/${this.id}`, { runtime }),
      PATIENCE_SECONDS,
    );
    this.isResting = false;
  }

  /** `helm upgrade`, or a commit. Resolves to its image. */
  async release() {
    const serial = ++serials;
    const manifests = this.manifestsAt(serial);
    await this.stage.alone(API_SERVER, () => this.installation.apply(manifests));
    return `idle.test/app:r${serial}`;
  }

  /** Has its controller look once, if it has one. */
  async sync() {
    const reconcile = async () => this.repository?.reconcile();
    await (this.sort.tool === 'a HelmRelease'
      ? this.stage.alone(API_SERVER, reconcile)
      : reconcile());
  }

  /** As `kubectl edit` does. */
  async edit(field: FieldName) {
    const patch = { ...this.headerOf(FIELDS[field].part), ...FIELDS[field].edit(++serials) };
    await objects.patch(patch, undefined, undefined, 'kubectl-edit');
  }

  async image() {
    return FIELDS.image.read(await objects.read(this.headerOf('workload')));
  }

  private headerOf(part: Part): Json {
    const metadata = { name: this.name, namespace: this.namespace };
    return part === 'workload'
      ? { apiVersion: 'apps/v1', kind: this.sort.kind ?? 'Deployment', metadata }
      : { apiVersion: 'v1', kind: part === 'service' ? 'Service' : 'ConfigMap', metadata };
  }

  private manifestsAt(serial: number): Json[] {
    const { namespace, name } = this;
    const workload = manifestOf(namespace, name, {
      kind: this.sort.kind,
      replicas: 1 + (serial % 2),
      env: { MODE: `charted${serial}` },
      edit({ spec }, container) {
        spec.revisionHistoryLimit = 3;
        spec.template.spec.volumes = [{ name: 'config', configMap: { name } }];
        container.volumeMounts = [{ name: 'config', mountPath: '/config' }];
        container.image = `idle.test/app:r${serial}`;
        container.resources = {
          requests: { memory: '1Mi' },
          limits: { memory: `${100_000 + serial}001` },
        };
      },
    });
    const ports = [{ name: 'http', port: 80, targetPort: 8080 }];
    return [
      { ...this.headerOf('configmap'), data: { settings: `r${serial}` } },
      { ...this.headerOf('service'), spec: { selector: { app: name }, ports } },
      workload,
    ];
  }
}
