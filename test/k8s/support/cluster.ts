import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { KubeConfig, KubernetesObjectApi } from '@kubernetes/client-node';
import type { Json } from '../../support/json.js';

const DIR = process.env.TEST_CLUSTER_DIR;
if (DIR === undefined) throw new Error('These tests need a cluster: run them by test/k8s/run.sh');
export const STATE = join(DIR, 'cluster');
export const ADMIN_KUBECONFIG = join(STATE, 'kubeconfig');

/** Belay's own: the token of its ServiceAccount, under two contexts. */
export const BELAY_KUBECONFIG = join(STATE, 'belay-kubeconfig');

const run = promisify(execFile);

const admin = new KubeConfig();
admin.loadFromFile(ADMIN_KUBECONFIG);
/** As the administrator, for where a kubectl for each request would be too slow. */
export const objects = KubernetesObjectApi.makeApiClient(admin);

/** As the administrator. An object among the arguments is a manifest, sent as `-f -`. */
export async function kubectl(...args: (string | object)[]) {
  const words = args.flatMap((arg) => (typeof arg === 'string' ? [arg] : ['-f', '-']));
  const running = run('kubectl', ['--kubeconfig', ADMIN_KUBECONFIG, ...words], {
    maxBuffer: 2 ** 26,
  });
  running.child.stdin!.end(JSON.stringify(args.find((arg) => typeof arg !== 'string')));
  return (await running).stdout;
}

export async function setUpCluster() {
  const metadata = { name: 'belay-operations', namespace: 'belay' };
  const items = [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'belay' } },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
  ];
  await kubectl('apply', { apiVersion: 'v1', kind: 'List', items });
  await kubectl('apply', '-f', 'test/k8s/support/add-ons.yaml');
  const token = (
    await kubectl('create', 'token', metadata.name, '-n', 'belay', '--duration=24h')
  ).trim();
  const { server, caFile } = admin.getCurrentCluster()!;
  const context = { cluster: 'test', user: 'belay' };
  const config = {
    'current-context': 'test',
    clusters: [{ name: 'test', cluster: { server, 'certificate-authority': caFile } }],
    users: [{ name: 'belay', user: { token } }],
    contexts: ['alias', 'test'].map((name) => ({ name, context })),
  };
  writeFileSync(BELAY_KUBECONFIG, JSON.stringify(config));
}

/** With the Role and the RoleBinding that Belay ships, and nothing more. */
export async function addNamespace() {
  const name = `shop-${randomBytes(4).toString('hex')}`;
  await kubectl('create', 'namespace', name);
  await kubectl('apply', '--namespace', name, '--kustomize', 'k8s/managed-namespace');
  return name;
}

export const bounceApiServer = () => run('test/k8s/testbed/cluster.sh', ['bounce', DIR]);

/** Every request of Belay's that the API server has received. */
export const belaysRequests = (): Json[] =>
  readFileSync(join(STATE, 'audit.log'), 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
