import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { namesInWords } from '#domain';
import { StartupError } from '#settings';
import { ClusterError } from '../cluster/errors.js';
import { currentContextIn, loadClusters } from '../cluster/kubeconfig.js';
import { NamespaceApi } from '../cluster/namespace-api.js';
import { describeRight, RIGHTS } from '../cluster/rights.js';
import { survey } from './survey.js';

const CONTEXTS_NAMED = 10;

export interface Target {
  /** As in `KUBECONFIG`. */
  kubeconfig: string;
  /** By default the current one. */
  context?: string;
  namespaces: string[];
}

export interface Reached {
  context: string;
  server: string;
}

/** Checks that there is something to adopt in each namespace. If not, it throws a sentence that says what to do. */
export async function preflight({
  kubeconfig,
  context: chosen,
  namespaces,
}: Target): Promise<Reached> {
  if (!kubeconfig.split(delimiter).some((path) => existsSync(path)))
    throw new StartupError(
      `There is no kubeconfig at ${kubeconfig}. Set KUBECONFIG to the one that kubectl uses.`,
    );

  const clusters = loadClusters(kubeconfig, false);
  const context = chosen ?? currentContextIn(kubeconfig);
  const config = context ? clusters.get(context) : undefined;
  if (!context || !config) {
    const lack = context
      ? `has no context "${context}" that leads to a cluster`
      : 'has no current context';
    const known = namesInWords([...clusters.keys()], CONTEXTS_NAMED);
    const advice = known
      ? `Give --context one of: ${known}.`
      : 'Set KUBECONFIG to the one that kubectl uses.';
    throw new StartupError(`${kubeconfig} ${lack}. ${advice}`);
  }

  const reached = { context, server: config.getCurrentCluster()?.server ?? '' };
  for (const namespace of namespaces) {
    const obstacle = await obstacleIn(config, namespace).catch((error: unknown) =>
      unreachable(error, reached),
    );
    if (obstacle) throw new StartupError(obstacle);
  }
  return reached;
}

async function obstacleIn(config: KubeConfig, namespace: string): Promise<string | undefined> {
  const api = new NamespaceApi(config, namespace);
  const place = `the namespace ${namespace} of "${config.getCurrentContext()}"`;
  const denied = await api.denied(RIGHTS['managed-namespace']);
  if (denied.length > 0) {
    return `In ${place} you may not: ${denied.map(describeRight).join(', ')}.\nCheck the namespace and --context, or ask for the Role in k8s/read-only-namespace, which is enough to diagnose.`;
  }

  const { found, leftOut, notSeen } = await survey(api);
  if (found.some(({ releasedBy }) => !releasedBy)) return undefined;
  return [
    `There is nothing to adopt in ${place}: it has no Deployment, StatefulSet, DaemonSet or CronJob that can be an app.`,
    ...leftOut.slice(0, 1).map(({ workload, why }) => `${workload}: ${why}`),
    ...notSeen.map((gap) => `Not seen: ${gap}.`),
    'Check its name with `kubectl get namespaces`, or choose another cluster with --context.',
  ].join('\n');
}

function unreachable(error: unknown, { context, server }: Reached): string {
  if (!(error instanceof ClusterError)) throw error;
  const advice =
    error.status === 401
      ? 'Sign in to that cluster again'
      : `Check that \`kubectl --context ${context} get pods\` reaches ${server}`;
  return `${error.message}\n${advice}, or choose another with --context.`;
}
