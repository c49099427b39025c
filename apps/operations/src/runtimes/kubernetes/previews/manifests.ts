import type {
  V1Container,
  V1Deployment,
  V1Ingress,
  V1PodSpec,
  V1Probe,
  V1Service,
} from '@kubernetes/client-node';
import { APP_LABEL, labelsOf } from '../workload/marks.js';

const SERVICE_PORT = 80;

export interface PreviewName {
  appId: string;
  name: string;
}

/** The port that a container serves: the first that it declares, or else the one that is probed. */
export function portOf({ ports, readinessProbe }: V1Container): number | undefined {
  const declared = ports?.find(({ protocol = 'TCP' }) => protocol === 'TCP')?.containerPort;
  const probed = readinessProbe?.httpGet?.port ?? readinessProbe?.tcpSocket?.port;
  return declared ?? (typeof probed === 'number' ? probed : undefined);
}

/**
 * Built up from the few fields that are known to be harmless, and not copied and pared down: so no
 * field that Kubernetes adds can carry a secret, a volume or an identity across. Its pods have one
 * label, which no other Service selects. It starts at zero: the job that makes it then patches it.
 */
export function deploymentFor(
  { appId, name }: PreviewName,
  pod: V1PodSpec,
  container: V1Container,
): V1Deployment {
  const labels = { [APP_LABEL]: appId };
  const volumes = (pod.volumes ?? []).flatMap(({ name, emptyDir }) =>
    emptyDir ? [{ name, emptyDir }] : [],
  );
  const { imagePullSecrets, nodeSelector, tolerations, securityContext, runtimeClassName } = pod;
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, labels: labelsOf(appId) },
    spec: {
      replicas: 0,
      revisionHistoryLimit: 2,
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: {
          containers: [containerFor(container, new Set(volumes.map(({ name }) => name)))],
          volumes,
          imagePullSecrets,
          nodeSelector,
          tolerations,
          securityContext,
          runtimeClassName,
          terminationGracePeriodSeconds: pod.terminationGracePeriodSeconds,
          automountServiceAccountToken: false,
          enableServiceLinks: false,
        },
      },
    },
  };
}

function containerFor(model: V1Container, volumes: Set<string>): V1Container {
  const { name, image, imagePullPolicy, command, args, workingDir, securityContext } = model;
  return {
    name,
    image,
    imagePullPolicy,
    command,
    args,
    workingDir,
    securityContext,
    // These tell a pod about itself, and carry nothing of the parent's.
    env: model.env?.filter(({ valueFrom }) => valueFrom?.fieldRef ?? valueFrom?.resourceFieldRef),
    ports: model.ports?.map(({ name, containerPort, protocol }) => ({
      name,
      containerPort,
      protocol,
    })),
    resources: { requests: model.resources?.requests, limits: model.resources?.limits },
    volumeMounts: model.volumeMounts?.filter((mount) => volumes.has(mount.name)),
    startupProbe: probeFor(model.startupProbe),
    readinessProbe: probeFor(model.readinessProbe),
    livenessProbe: probeFor(model.livenessProbe),
  };
}

/** A probe's headers may hold a token. */
const probeFor = (probe: V1Probe | undefined): V1Probe | undefined =>
  probe?.httpGet ? { ...probe, httpGet: { ...probe.httpGet, httpHeaders: undefined } } : probe;

export const serviceFor = ({ appId, name }: PreviewName, targetPort: number): V1Service => ({
  metadata: { name, labels: labelsOf(appId) },
  spec: { selector: { [APP_LABEL]: appId }, ports: [{ port: SERVICE_PORT, targetPort }] },
});

export function ingressFor({ appId, name }: PreviewName, host: string): V1Ingress {
  const backend = { service: { name, port: { number: SERVICE_PORT } } };
  return {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    metadata: { name, labels: labelsOf(appId) },
    spec: { rules: [{ host, http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }] },
  };
}
