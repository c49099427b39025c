import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { type Cluster as ClientCluster, KubeConfig } from '@kubernetes/client-node';
import { StartupError } from '#settings';
import { ContextConfig, type ContextParts, type CredentialSource } from './context-config.js';
import { credentialsOf, fixed } from './credentials.js';
import { type Cluster, type KubeconfigFile, readKubeconfig, type User } from './kubeconfig-file.js';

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
  if (inCluster) clusters.set(IN_CLUSTER, ownCluster());
  for (const context of contextsOf(readFiles(paths ?? ''))) {
    if (!clusters.has(context.name)) clusters.set(context.name, new ContextConfig(context));
  }
  return clusters;
}

function ownCluster(): KubeConfig {
  const own = new KubeConfig();
  own.loadFromCluster();
  const [[cluster], [user], [context]] = [own.clusters, own.users, own.contexts];
  if (!cluster || !user) throw new Error('The client found no service account');
  const { namespace } = context ?? {};
  return new ContextConfig({ name: IN_CLUSTER, namespace, cluster, credentials: fixed(user) });
}

/** As in kubectl, a file that is missing is skipped. If all are, the setting is a mistake. */
function readFiles(paths: string): KubeconfigFile[] {
  const listed = paths.split(delimiter).filter(Boolean);
  const present = listed.filter((path) => existsSync(path));
  if (listed.length > 0 && present.length === 0) {
    throw new StartupError(`KUBECONFIG: there is no file at ${listed.join(' or ')}`);
  }
  return present.map(readKubeconfig);
}

const named = <Entry extends { name: string }>(
  entries: Entry[],
  name?: string,
): Entry | undefined => entries.find((entry) => entry.name === name);

/** As in kubectl, it is that of the first file to name one. */
const currentOf = (files: KubeconfigFile[]): string | undefined =>
  files.map((file) => file['current-context']).find(Boolean);

export const currentContextIn = (paths: string): string | undefined => currentOf(readFiles(paths));

/** Those that lead to a server, the current one first. */
function contextsOf(files: KubeconfigFile[]): ContextParts[] {
  const current = currentOf(files);
  const names = new Set(files.flatMap(({ contexts }) => contexts.map(({ name }) => name)));
  const others = [...names].flatMap((name) =>
    name === current ? [] : (resolveContext(files, name) ?? []),
  );
  if (!current) return others;
  // Were a broken one left out, some other cluster would become the default without a word.
  return [resolveContext(files, current) ?? leadingNowhere(current), ...others];
}

/**
 * A context's cluster and user are looked for in its own file first, where kubectl takes the first file that has the
 * name. k3s calls every cluster `default`, and an app must never be led to another cluster's workload.
 */
function resolveContext(files: KubeconfigFile[], name: string): ContextParts | undefined {
  const own = files.find(({ contexts }) => named(contexts, name));
  const searched = own ? [own, ...files] : [];
  const { context } = named(own?.contexts ?? [], name) ?? {};
  const { cluster } =
    named(
      searched.flatMap(({ clusters }) => clusters),
      context?.cluster,
    ) ?? {};
  if (!context || !cluster?.server) return undefined;
  const { user } =
    named(
      searched.flatMap(({ users }) => users),
      context.user,
    ) ?? {};

  let credentials: CredentialSource;
  // Without TLS, credentials go only where the file says that this is meant. `kubectl proxy` adds its own.
  if (!context.user || (isPlainHttp(cluster) && !cluster['insecure-skip-tls-verify']))
    credentials = fixed({});
  else if (user) credentials = credentialsOf(user, cluster);
  else credentials = failing(`No file in KUBECONFIG has its user "${context.user}".`);

  return {
    name,
    namespace: context.namespace || undefined,
    cluster: forClient(context.cluster, cluster),
    credentials,
    headers: user && impersonation(user),
  };
}

const leadingNowhere = (name: string): ContextParts => ({
  name,
  cluster: { name, server: 'https://nowhere.invalid', skipTLSVerify: false },
  credentials: failing('It is the current context, but KUBECONFIG gives it no server.'),
});

/** A broken context fails when it is used, so that it does not keep Belay from the others. */
const failing = (why: string): CredentialSource => ({ get: () => Promise.reject(new Error(why)) });

const isPlainHttp = ({ server }: Cluster): boolean => server.startsWith('http:');

const forClient = (name: string, cluster: Cluster): ClientCluster => ({
  name,
  server: cluster.server.replace(/\/$/, ''),
  caFile: cluster['certificate-authority'],
  caData: cluster['certificate-authority-data'],
  // The client refuses plain HTTP without this.
  skipTLSVerify: cluster['insecure-skip-tls-verify'] === true || isPlainHttp(cluster),
  tlsServerName: cluster['tls-server-name'],
  // kubectl has the proxy resolve the server's name, which the client does only for `socks5h`.
  proxyUrl: cluster['proxy-url']?.replace(/^socks5:/, 'socks5h:'),
});

function impersonation(user: User): ContextParts['headers'] {
  const extras = Object.entries(user['as-user-extra'] ?? {}).map(
    ([key, values]) => [`Impersonate-Extra-${encodeURIComponent(key)}`, values] as const,
  );
  return {
    'Impersonate-User': user.as,
    'Impersonate-Uid': user['as-uid'],
    'Impersonate-Group': user['as-groups'],
    ...Object.fromEntries(extras),
  };
}
