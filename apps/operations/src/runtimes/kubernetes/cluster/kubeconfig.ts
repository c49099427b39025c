import { delimiter } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { StartupError } from '#settings';

const IN_CLUSTER = 'in-cluster';

/**
 * A configuration for each cluster, by name, the default one first. The client's `loadFromDefault`
 * would fall back to the user's own ~/.kube/config, and then to localhost:8080.
 */
export function loadClusters(
  paths: string | undefined,
  inCluster: boolean,
): Map<string, KubeConfig> {
  const clusters = new Map<string, KubeConfig>();
  if (inCluster) {
    const own = new KubeConfig();
    own.loadFromCluster();
    own.contexts = own.contexts.map((context) => ({ ...context, name: IN_CLUSTER }));
    own.setCurrentContext(IN_CLUSTER);
    clusters.set(IN_CLUSTER, own);
  }
  for (const file of (paths?.split(delimiter) ?? []).filter(Boolean).map(read)) {
    const names = new Set([file.currentContext, ...file.contexts.map(({ name }) => name)]);
    for (const name of names) {
      const config = new KubeConfig();
      config.loadFromOptions({ ...file, currentContext: name });
      // As with kubectl, the first to have a name keeps it.
      if (config.getCurrentCluster() && !clusters.has(name)) clusters.set(name, config);
    }
  }
  return clusters;
}

function read(path: string): KubeConfig {
  const file = new KubeConfig();
  try {
    file.loadFromFile(path);
    return file;
  } catch {
    // The parser's own message quotes the file, which holds credentials.
    throw new StartupError(`KUBECONFIG: ${path} cannot be read as a kubeconfig`);
  }
}
