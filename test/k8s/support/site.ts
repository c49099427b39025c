import { type Belay, useBelay } from '../../support/belay.js';
import type { Json } from '../../support/json.js';
import { eventually } from '../../support/wait.js';
import { addNamespace, BELAY_KUBECONFIG, kubectl, objects, setUpCluster } from './cluster.js';
import { type Blueprint, manifestOf } from './manifests.js';

/** One Belay and one managed namespace for all the tests of a file. */
export function useSite() {
  beforeAll(setUpCluster);
  const site = new Site(useBelay({ KUBECONFIG: BELAY_KUBECONFIG }));
  beforeAll(async () => void (site.namespace = await addNamespace()));
  afterAll(() =>
    site.kubectl('delete', 'deployments,statefulsets,daemonsets,cronjobs', '--all', '--wait=false'),
  );
  return site;
}

class Site {
  namespace!: string;
  private named = 0;

  constructor(readonly belay: Belay) {}

  kubectl(...args: (string | object)[]) {
    return kubectl('--namespace', this.namespace, ...args);
  }

  /** A workload that is not in the cluster yet. */
  plan(blueprint: Blueprint = {}, namespace = this.namespace) {
    return new Workload(this.belay, manifestOf(namespace, `web-${++this.named}`, blueprint));
  }

  /** Resolves when the workload is adopted, and shows that health. */
  async addApp(blueprint: Blueprint = {}, health = 'healthy') {
    const workload = this.plan(blueprint);
    await objects.create(workload.manifest);
    return workload.adopt(health);
  }
}

/** A workload, seen from outside Belay. */
export class Workload {
  /** Its app's. */
  id = '';
  private altered = 0;

  constructor(
    private readonly belay: Belay,
    readonly manifest: Json,
  ) {}

  get name(): string {
    return this.manifest.metadata.name;
  }

  get reference() {
    return `${this.manifest.kind.toLowerCase()}/${this.name}`;
  }

  get runtime() {
    const { namespace } = this.manifest.metadata;
    return { kind: 'kubernetes', namespace, workload: this.reference, settleSeconds: 0.3 };
  }

  askToAdopt(runtime = {}, name = this.name) {
    const { owner, environment } = this.belay;
    const body = { environmentId: environment.id, name, runtime: { ...this.runtime, ...runtime } };
    return owner.request('POST', '/apps', body);
  }

  async adopt(health = 'healthy') {
    if (this.manifest.kind !== 'CronJob')
      await eventually(async () =>
        expect((await this.live()).status.observedGeneration).toBeDefined(),
      );
    const { status, body } = await this.askToAdopt();
    expect({ status, body }).toMatchObject({ status: 201 });
    this.id = body.id;
    await this.shows({ health });
    return this;
  }

  shows(expected: object) {
    return eventually(async () =>
      expect(await this.belay.owner.get(`/apps/${this.id}`)).toMatchObject(expected),
    );
  }

  configure(runtime: object) {
    return this.belay.owner.patch(`/apps/${this.id}`, { runtime: { ...this.runtime, ...runtime } });
  }

  /** Changes it from outside, and waits until Belay has seen that: the new image is the sign. */
  async alter(spec: object) {
    const image = `${this.manifest.spec.template.spec.containers[0].image}-${++this.altered}`;
    const template = { spec: { containers: [{ name: 'app', image }] } };
    const { apiVersion, kind, metadata } = this.manifest;
    await objects.patch({ apiVersion, kind, metadata, spec: { ...spec, template } });
    await this.shows({ artifact: image });
  }

  async history(): Promise<Json[]> {
    return (await this.belay.owner.get(`/apps/${this.id}/deployments`)).items;
  }

  live(): Promise<Json> {
    return objects.read(this.manifest);
  }

  /** One for each template that it has had. */
  replicaSets() {
    return this.list('apps/v1', 'ReplicaSet', `app=${this.name}`);
  }

  secrets() {
    return this.list('v1', 'Secret', `belay/app=${this.id}`);
  }

  /** Those that are to stay. */
  async pods() {
    const pods = await this.list('v1', 'Pod', `app=${this.name}`);
    return pods.filter(({ metadata }) => !metadata.deletionTimestamp);
  }

  /** What a ready pod's process says of itself: its `pid` and its `env`. */
  async ask(): Promise<Json> {
    const pod = (await this.pods()).find(({ status }) => status.containerStatuses?.[0].ready);
    return (await fetch(`http://${pod.status.podIP}:8080/`)).json();
  }

  private async list(apiVersion: string, kind: string, selector: string): Promise<Json[]> {
    const { namespace } = this.manifest.metadata;
    const unused = [undefined, undefined, undefined, undefined] as const;
    return (await objects.list(apiVersion, kind, namespace, ...unused, selector)).items;
  }
}
