import type {
  KubernetesObject,
  V1Container,
  V1EnvVar,
  V1Service,
  V2HorizontalPodAutoscaler,
} from '@kubernetes/client-node';
import { isWorkload, kindOf } from '#domain';
import type { Workload } from '../kinds/index.js';
import { requestAboveLimit } from '../repair/resize.js';
import { allContainers, containerNamed } from '../workload/pods.js';
import { templateOf } from '../workload/workload.js';

const HANDLERS = ['exec', 'httpGet', 'tcpSocket', 'grpc', 'sleep'];

/**
 * Where a client-side apply of the manifest would make the object invalid. Such an apply sets what its manifest has,
 * and leaves what no manifest of its own has had: so a probe can end up with two types.
 */
export function clashesIn(
  object: string,
  manifest: KubernetesObject,
  live: KubernetesObject,
): string[] {
  if (isWorkload(object)) {
    return allContainers(templateOf(manifest as Workload).spec).flatMap((defined) => {
      const running = containerNamed(templateOf(live as Workload), defined.name);
      return running
        ? inContainer(defined, running).map((path) => `containers/${defined.name}/${path}`)
        : [];
    });
  }
  if (kindOf(object) === 'service') {
    const [defined, running] = [manifest, live].map((each) => (each as V1Service).spec?.ports);
    // A Service with several ports must name them all, so no name is a name too.
    return hasMovedPort(defined, running, ({ name = '', port }) => [name, port]) ? ['ports'] : [];
  }
  if (kindOf(object) !== 'horizontalpodautoscaler') return [];
  const { minReplicas = 1, maxReplicas = Infinity } = {
    ...(live as V2HorizontalPodAutoscaler).spec,
    ...(manifest as V2HorizontalPodAutoscaler).spec,
  };
  return minReplicas > maxReplicas ? ['minReplicas'] : [];
}

function inContainer(defined: V1Container, running: V1Container): string[] {
  const handlersOf = (container: V1Container): Record<string, object | undefined> => {
    const {
      readinessProbe,
      livenessProbe,
      startupProbe,
      lifecycle: { postStart, preStop } = {},
    } = container;
    return { readinessProbe, livenessProbe, startupProbe, postStart, preStop };
  };
  const handlerOf = (holder = {}): string | undefined => HANDLERS.find((each) => each in holder);
  const handlers = Object.entries(handlersOf(defined)).filter(([name, holder]) =>
    areSetAndDiffer(handlerOf(holder), handlerOf(handlersOf(running)[name])),
  );

  const sourceOf = ({ value, valueFrom }: V1EnvVar): string | undefined =>
    valueFrom ? Object.keys(valueFrom)[0] : value ? 'value' : undefined;
  const sources = new Map(running.env?.map((entry) => [entry.name, sourceOf(entry)]));
  const variables = defined.env?.filter((entry) =>
    areSetAndDiffer(sourceOf(entry), sources.get(entry.name)),
  );

  const overlaid = (side: 'requests' | 'limits'): Record<string, string> =>
    Object.fromEntries(
      Object.entries({ ...running.resources?.[side], ...defined.resources?.[side] }).map(
        ([unit, amount]) => [unit, String(amount)],
      ),
    );
  return [
    ...handlers.map(([name]) => name),
    ...(variables ?? []).map(({ name }) => `env/${name}`),
    ...(requestAboveLimit({ requests: overlaid('requests'), limits: overlaid('limits') })
      ? ['resources']
      : []),
    ...(hasMovedPort(defined.ports, running.ports, ({ name, containerPort }) => [
      name,
      containerPort,
    ])
      ? ['ports']
      : []),
  ];
}

const areSetAndDiffer = <Value>(one: Value | undefined, other: Value | undefined): boolean =>
  one !== undefined && other !== undefined && one !== other;

/** Ports are merged by their numbers, so a port whose number has changed would leave its name twice. */
function hasMovedPort<Port>(
  defined: Port[] = [],
  running: Port[] = [],
  pairOf: (port: Port) => [name: string | undefined, number: number],
): boolean {
  const numbers = new Map(running.map(pairOf));
  return defined
    .map(pairOf)
    .some(([name, number]) => name !== undefined && areSetAndDiffer(number, numbers.get(name)));
}
