// What a kubelet would make of a pod that the API server has admitted.
import type { Child, Env } from '../support/child.js';
import type { Json } from '../support/json.js';
import { type Container, type Host, type Network, untilReady } from './containers.js';
import { get, secret } from './kubectl.js';
import { mountVolume } from './volumes.js';

export const selects = (labels: Record<string, string>, { metadata }: Json) =>
  Object.entries(labels).every(([name, value]) => metadata.labels[name] === value);

export function environment({ envFrom = [], env = [] }: Json): Env {
  const variables: Env = {};
  for (const { configMapRef } of envFrom)
    Object.assign(variables, get('configmap', configMapRef.name).data);
  for (const { name, value, valueFrom } of env) {
    const reference = valueFrom?.secretKeyRef;
    const given = reference ? secret(reference.name)[reference.key] : value;
    if (given !== undefined) variables[name] = given;
    else if (!reference?.optional) throw new Error(`Nothing gives ${name}`);
  }
  return variables;
}

export const hasToken = ({ spec }: Json): boolean =>
  spec.volumes?.some(({ projected }: Json) =>
    projected?.sources.some((source: Json) => source.serviceAccountToken),
  ) ?? false;

export class Pod {
  host!: Host;
  child!: Child;

  constructor(
    private readonly network: Network,
    readonly manifest: Json,
  ) {}

  get main(): Json {
    return this.manifest.spec.containers[0];
  }

  port(port: string | number): number | undefined {
    return this.main.ports.find(({ name, containerPort }: Json) =>
      [name, containerPort].includes(port),
    )?.containerPort;
  }

  url(port: string) {
    return `http://${this.host.address}:${this.port(port)}`;
  }

  async connect() {
    // The test API server listens on the node's loopback alone, so its one client runs there.
    this.host = hasToken(this.manifest) ? this.network.node : await this.network.addHost();
    for (const { metadata, spec } of get('services').items) {
      if (!selects(spec.selector, this.manifest)) continue;
      // The name leads straight to the pod, which is right only while the ports are the same.
      for (const { port, targetPort } of spec.ports) expect(this.port(targetPort)).toBe(port);
      this.network.name(metadata.name, this.host);
    }
  }

  async start() {
    for (const init of this.manifest.spec.initContainers ?? [])
      await this.network.complete(this.host, this.container(init));
    const container = this.container(this.main);
    this.child = this.network.start(this.host, container);

    const { startupProbe, livenessProbe, readinessProbe } = this.main;
    for (const { exec, httpGet } of [startupProbe, livenessProbe, readinessProbe].filter(Boolean)) {
      await untilReady(this.child, async () => {
        if (exec) return this.network.complete(this.host, { ...container, ...exec, args: [] });
        expect((await fetch(this.url(httpGet.port) + httpGet.path)).status).toBe(200);
      });
    }
  }

  private container(spec: Json): Container {
    const mounts = (isReadOnly: boolean) =>
      Object.fromEntries(
        (spec.volumeMounts ?? [])
          .filter(({ readOnly = false }: Json) => readOnly === isReadOnly)
          .map(({ name, mountPath }: Json) => [
            mountPath,
            mountVolume(this.network.folder, this.manifest, name),
          ]),
      );
    return {
      image: spec.image,
      command: spec.command,
      args: spec.args,
      env: {
        KUBERNETES_SERVICE_HOST: '127.0.0.1',
        KUBERNETES_SERVICE_PORT: '6443',
        ...environment(spec),
      },
      mounts: mounts(true),
      writableMounts: mounts(false),
      user: this.manifest.spec.securityContext.runAsUser,
    };
  }
}
