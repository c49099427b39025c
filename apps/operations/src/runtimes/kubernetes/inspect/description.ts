import type {
  V1Container,
  V1PersistentVolumeClaim,
  V1PodSpec,
  V1Volume,
} from '@kubernetes/client-node';
import { isAttached } from '#domain';
import { commandLine } from '../../command-line.js';
import type { RawDescription } from '../../inspector.js';
import type { Items } from '../cluster/items.js';
import { relatedTo } from '../spec/related.js';
import { createdAt, named, nameOf } from '../workload/metadata.js';
import { managersOf } from '../workload/owners.js';
import { allContainers, isReady } from '../workload/pods.js';
import { configReferences } from '../workload/references.js';
import { selects } from '../workload/selectors.js';
import { isLeaving, type WorkloadTree } from '../workload/tree.js';
import { lastSeen } from '../workload/warnings.js';
import { referenceTo, replicasOf, templateOf } from '../workload/workload.js';
import type { Facts } from './findings/facts.js';
import { policiesIn } from './findings/policies.js';
import { routesIn } from './findings/routes.js';
import { portsOf, targetOf } from './findings/ports.js';
import { servicesIn } from './findings/services.js';
import { rulesInWords } from './network-policy.js';
import { highestUsage } from './usage.js';
import { probesInWords, withoutOthersPods } from './words.js';

const WARNINGS_SHOWN = 5;
const RUNS_SHOWN = 10;

export function descriptionOf(facts: Facts, metrics: Items['podmetrics'][]): RawDescription {
  const { tree, current, contents, claims } = facts;
  const { workload, pods, warnings } = tree;
  const { spec } = templateOf(workload);
  const ready = pods.filter((pod) => isReady(pod) && !isLeaving(pod));
  const ofPods = metrics.filter((each) => named(pods, nameOf(each)));
  const [scaler] = relatedTo(workload, contents).horizontalpodautoscaler;
  return {
    replicas: { wanted: replicasOf(workload), ready: ready.length },
    schedule: scheduleOf(tree),
    containers: allContainers(spec).map((container) => ({
      ...describeContainer(container, spec),
      usage: highestUsage(ofPods, container.name),
    })),
    services: servicesIn(current).map(({ name, value, missing }) => {
      const { type = 'ClusterIP', ports = [] } = value.spec ?? {};
      const served = ready.filter(
        (pod) =>
          selects(value, pod.metadata?.labels) &&
          (ports.length === 0 || ports.some((port) => targetOf(port, portsOf(pod.spec)))),
      );
      const pairs = ports.map(({ port, targetPort }) => `${port} → ${targetPort}`);
      return { name, type, ports: pairs, readyEndpoints: missing ? 0 : served.length, missing };
    }),
    routes: routesIn(current)
      .filter(isAttached)
      .flatMap(({ object, value }) =>
        Object.entries(value.routes ?? {}).map(
          ([place, backends]) => `${object}: ${place} → ${backends.join(', ')}`,
        ),
      ),
    volumes: volumesOf(facts).map((volume) => ({
      name: volume.name,
      source: volumeSourceOf(volume, claims),
      mountedAt: [
        ...new Set(
          allContainers(spec)
            .flatMap(({ volumeMounts = [] }) => volumeMounts)
            .filter(({ name }) => name === volume.name)
            .map(({ mountPath }) => mountPath),
        ),
      ],
    })),
    policies: policiesIn(current).map(({ name, spec: policy }) => ({
      name,
      ingress: rulesInWords(policy, 'ingress'),
      egress: rulesInWords(policy, 'egress'),
    })),
    autoscaler: scaler?.spec && {
      name: nameOf(scaler),
      min: scaler.spec.minReplicas ?? 1,
      max: scaler.spec.maxReplicas,
    },
    warnings: warnings
      .slice(-WARNINGS_SHOWN)
      .reverse()
      .map((event) => ({
        at: new Date(lastSeen(event)).toISOString(),
        object: referenceTo({
          kind: event.involvedObject.kind ?? '',
          name: event.involvedObject.name ?? '',
        }),
        reason: event.reason ?? '',
        message: withoutOthersPods(event.message ?? ''),
        count: event.series?.count ?? event.count ?? 1,
      })),
    managedBy: managersOf(workload, contents),
  };
}

function scheduleOf({ workload, runs = [] }: WorkloadTree): RawDescription['schedule'] {
  if (workload.kind !== 'CronJob') return undefined;
  return {
    cron: workload.spec?.schedule ?? '',
    timeZone: workload.spec?.timeZone,
    runs: runs
      .slice(-RUNS_SHOWN)
      .reverse()
      .map(({ job, pods, outcome }) => ({
        name: nameOf(job),
        startedAt: createdAt(job).toISOString(),
        outcome: outcome ?? 'running',
        instance: pods.map(nameOf).at(-1),
      })),
  };
}

function describeContainer(
  container: V1Container,
  spec: V1PodSpec | undefined,
): RawDescription['containers'][number] {
  const { name, image, command = [], args = [], ports, resources, restartPolicy } = container;
  const probes = probesInWords(container);
  const role = restartPolicy === 'Always' ? 'sidecar' : 'init';
  return {
    name,
    role: spec?.initContainers?.includes(container) ? role : undefined,
    image,
    arguments: commandLine([...command, ...args]) || undefined,
    ports: ports?.map(({ containerPort }) => containerPort),
    probes: Object.keys(probes).length > 0 ? probes : undefined,
    resources: (resources?.requests ?? resources?.limits) && resources,
  };
}

/** A StatefulSet's claims are in its pods, and not in its template. */
function volumesOf({ tree: { workload, newPods } }: Facts): V1Volume[] {
  const listed = templateOf(workload).spec?.volumes ?? [];
  const claimed = (newPods[0]?.spec?.volumes ?? []).filter(
    ({ name, persistentVolumeClaim }) =>
      persistentVolumeClaim && !listed.some((each) => each.name === name),
  );
  return [...listed, ...claimed];
}

function volumeSourceOf(volume: V1Volume, claims: V1PersistentVolumeClaim[] | undefined): string {
  const claim = volume.persistentVolumeClaim?.claimName;
  if (claim)
    return `claim/${claim}${claims ? ` (${named(claims, claim)?.status?.phase ?? 'missing'})` : ''}`;
  const config = configReferences({ containers: [], volumes: [volume] }).map(referenceTo);
  return config.join(', ') || (Object.keys(volume).find((key) => key !== 'name') ?? '');
}
