import type { V1Container, V1Probe } from '@kubernetes/client-node';
import { commandLine } from '../../command-line.js';

const PROBES = {
  readiness: 'readinessProbe',
  liveness: 'livenessProbe',
  startup: 'startupProbe',
} as const;

/** By kind. Headers are left out, since they often hold a token. */
export const probesInWords = (container: V1Container): Record<string, string> =>
  Object.fromEntries(
    Object.entries(PROBES).flatMap(([kind, field]) =>
      container[field] ? [[kind, probeInWords(container[field])]] : [],
    ),
  );

function probeInWords(probe: V1Probe): string {
  const {
    initialDelaySeconds: delay,
    periodSeconds = 10,
    timeoutSeconds = 1,
    failureThreshold = 3,
  } = probe;
  const timing = `every ${periodSeconds}s${delay ? ` after ${delay}s` : ''}, timeout ${timeoutSeconds}s, ${failureThreshold} tries`;
  return `${actionOf(probe)} (${timing})`;
}

function actionOf({ httpGet, tcpSocket, grpc, exec }: V1Probe): string {
  if (httpGet)
    return `GET ${httpGet.path ?? '/'} on port ${httpGet.port}${httpGet.scheme === 'HTTPS' ? ' by HTTPS' : ''}`;
  if (tcpSocket) return `TCP on port ${tcpSocket.port}`;
  return grpc ? `gRPC on port ${grpc.port}` : `runs ${commandLine(exec?.command ?? [])}`;
}

/** The scheduler and the volume controller name the pods that are in the way, which may be any app's. */
export const withoutOthersPods = (message: string): string =>
  message.replace(/(used by pod\(s\)|[Pp]reempted by(?: pod)?) [^;\n]*/, '$1 …');
