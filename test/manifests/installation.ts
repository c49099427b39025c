import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { Network } from './containers.js';
import { KEYS, keysIn, type Service, SERVICES } from './expectations.js';
import { get, kubectl } from './kubectl.js';
import { environment, hasToken, Pod, selects } from './pods.js';

/** An overlay on the test API server, and one running pod of each of its workloads. */
export class Installation {
  readonly network = new Network();
  readonly pods = {} as Record<Service, Pod>;

  async apply(overlay: string) {
    // The namespace goes first, as its level of pod security warns only of what comes after it.
    kubectl(['apply', '--server-side', '--filename=k8s/base/namespace.yaml']);
    kubectl([
      'apply',
      '--server-side',
      '--warnings-as-errors',
      `--kustomize=k8s/overlays/${overlay}`,
    ]);
    for (const service of SERVICES) {
      const [manifest] = await podsOf(`component=${service}`, 2);
      this.pods[service] = new Pod(this.network, manifest);
    }
  }

  /** All at once, so their migrations race as they do in a cluster. */
  async start(pods = Object.values(this.pods)) {
    for (const pod of pods) await pod.connect();
    await Promise.all(pods.map((pod) => pod.start()));
  }

  async close() {
    await this.network.close();
    kubectl(['delete', 'namespace', 'belay']);
  }
}

export const podsOf = (label: string, count: number): Promise<Json[]> =>
  eventually(() => {
    const { items } = get('pods', `--selector=app.kubernetes.io/${label}`);
    expect(items).toHaveLength(count);
    return items;
  });

/** The tests that every overlay must pass. */
export function behavesAsTheBase(installation: () => Installation) {
  const pod = (service: Service) => installation().pods[service];

  it('is in a namespace that refuses pods below the restricted level', () => {
    expect(() => kubectl(['run', 'plain', '--image=belay', '--dry-run=server'])).toThrow(
      'violates PodSecurity "restricted',
    );
  });

  it.each(SERVICES)('gives %s its own keys and no other, and its migration none', (service) => {
    const { main, manifest } = pod(service);
    expect(keysIn(environment(main))).toEqual(KEYS[service]);
    expect(manifest.spec.initContainers[0].env).toMatchObject([{ name: 'DATABASE_URL' }]);
  });

  it('gives a ServiceAccount token to operations alone, which may not read the keys with it', () => {
    const accounts = get('pods')
      .items.filter(hasToken)
      .map(({ metadata, spec }: Json) => [
        metadata.labels['app.kubernetes.io/component'],
        spec.serviceAccountName,
      ]);
    expect(accounts).toEqual(Array(2).fill(['operations', 'belay-operations']));
    expect(() =>
      kubectl(['get', 'secrets', '--as=system:serviceaccount:belay:belay-operations']),
    ).toThrow('Forbidden');
  });

  it('lets a drain take one pod of each service at a time', async () => {
    await eventually(() => {
      const budgets = get('poddisruptionbudgets').items.map(({ spec, status }: Json) => ({
        ...spec,
        ...status,
      }));
      expect(budgets).toMatchObject(Array(3).fill({ expectedPods: 2, maxUnavailable: 1 }));
    });
  });

  // The test cluster enforces no network policy, so this reads them.
  it('opens only the gateway to all, commands to the gateway, and metrics to monitoring', () => {
    const sources = (service: Service, port: string) =>
      get('networkpolicies')
        .items.filter(({ spec }: Json) =>
          selects(spec.podSelector.matchLabels, pod(service).manifest),
        )
        .flatMap(({ spec }: Json) => spec.ingress)
        .filter(({ ports }: Json) =>
          ports.some((each: Json) => each.port === pod(service).port(port)),
        )
        .flatMap(({ from = [{}] }: Json) => from)
        .flatMap(({ podSelector, namespaceSelector }: Json) =>
          podSelector
            ? SERVICES.filter((each) => selects(podSelector.matchLabels, pod(each).manifest))
            : (namespaceSelector?.matchLabels['kubernetes.io/metadata.name'] ?? 'anyone'),
        );
    expect(SERVICES.map((service) => sources(service, 'http'))).toEqual([['anyone'], [], []]);
    expect(sources('operations', 'commands')).toEqual(['gateway']);
    for (const service of SERVICES) expect(sources(service, 'metrics')).toEqual(['monitoring']);
  });
}
