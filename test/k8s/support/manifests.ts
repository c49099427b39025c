import { resolve } from 'node:path';
import { pairs } from '../../support/belay.js';
import type { Json } from '../../support/json.js';

export interface Blueprint {
  kind?: 'Deployment' | 'StatefulSet' | 'DaemonSet';
  env?: Record<string, string>;
  /** Its pods run nothing, and are ready at once. */
  idle?: boolean;
  replicas?: number;
  /** For anything else. */
  edit?: (manifest: Json, container: Json) => void;
}

export function manifestOf(namespace: string, name: string, blueprint: Blueprint): Json {
  const { kind = 'Deployment', env = {}, idle, replicas, edit } = blueprint;
  const ownAddress = { name: 'POD_IP', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } };
  const container = {
    name: 'app',
    image: idle ? 'idle.test/app:1' : 'standin.test/app:1',
    command: [process.execPath, resolve('test/k8s/support/app.mjs')],
    env: [ownAddress, ...pairs(env)],
    readinessProbe: { httpGet: { port: 8080, path: '/health' } },
  };
  const labels = { app: name };
  const manifest = {
    apiVersion: 'apps/v1',
    kind,
    metadata: { namespace, name, labels: { ...labels } },
    spec: {
      replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [container] } },
    },
  };
  edit?.(manifest, container);
  return manifest;
}

/** Its schedule never comes, so a test starts each run. It ends with the code in EXIT. */
export function cronJobOf(namespace: string, name: string, env: Record<string, string> = {}): Json {
  const command = ['/bin/sh', '-c', 'echo "$SAYS, with $TOKEN"; exit ${EXIT:-0}'];
  const containers = [{ name: 'app', image: 'standin.test/task:1', command, env: pairs(env) }];
  const template = { spec: { restartPolicy: 'Never', containers } };
  return {
    apiVersion: 'batch/v1',
    kind: 'CronJob',
    metadata: { namespace, name, labels: { app: name } },
    spec: { schedule: '0 0 31 2 *', jobTemplate: { spec: { backoffLimit: 0, template } } },
  };
}

export const secret = (name: string, stringData: Record<string, string>) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  stringData,
});
