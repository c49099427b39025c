import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { now } from '../api.mjs';
import { PORT } from './node.mjs';

const METRICS = 'metrics.k8s.io/v1beta1';

/** Serves logs, and the metrics API for a test that registers it: see support/metrics-api.yaml. */
export function serve(podsIn) {
  const tls = { key: readFileSync('tls.key'), cert: readFileSync('tls.crt') };
  createServer(tls, (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, 'https://kubelet');
    const [, route, ...rest] = pathname.split('/');
    if (route === 'containerLogs') return logs(podsIn, rest, query, response);
    if (!pathname.startsWith(`/apis/${METRICS}`)) return response.writeHead(404).end();
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(metrics(podsIn, rest[3], query)));
  }).listen(PORT, '127.0.0.1');
}

function logs(podsIn, [namespace, pod, name], query, response) {
  const container = podsIn(namespace)
    .findLast((each) => each.name === pod)
    ?.container(name);
  if (!container) return response.writeHead(404).end();
  const lines = container.log(query.get('previous') === 'true');
  if (!lines) return response.writeHead(400).end(`container "${name}" has no such run`);

  const text = lines
    .slice(-(query.get('tailLines') ?? lines.length))
    .map(({ at, text }) => (query.get('timestamps') === 'true' ? `${at} ${text}\n` : `${text}\n`))
    .join('');
  response.end(Buffer.from(text).subarray(0, Number(query.get('limitBytes') ?? Infinity)));
}

function metrics(podsIn, namespace, query) {
  if (!namespace) {
    const resources = [
      { name: 'pods', singularName: '', namespaced: true, kind: 'PodMetrics', verbs: ['list'] },
    ];
    return { kind: 'APIResourceList', apiVersion: 'v1', groupVersion: METRICS, resources };
  }
  const wanted = (query.get('labelSelector')?.split(',') ?? [])
    .filter(Boolean)
    .map((pair) => pair.split('='));
  const items = podsIn(namespace)
    .filter(({ labels }) => wanted.every(([key, value]) => labels[key] === value))
    .map(({ name, labels, containers }) => ({
      metadata: { namespace, name, labels },
      timestamp: now(),
      window: '1s',
      containers: containers.flatMap(({ usage, status }) =>
        usage ? { name: status.name, usage } : [],
      ),
    }))
    .filter(({ containers }) => containers.length > 0);
  return { kind: 'PodMetricsList', apiVersion: METRICS, metadata: {}, items };
}
