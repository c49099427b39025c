import type { V1PodSpec, V1Secret } from '@kubernetes/client-node';
import { ClusterError, hasStatus } from '../cluster/errors.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import { configReferences } from './references.js';
import { visiblePods, type WorkloadTree } from './tree.js';
import { templateOf } from './workload.js';

/** By name, then by key. A Secret that does not exist is left out. */
export type SecretContents = Map<string, Record<string, string>>;

/** Every Secret that these pods refer to, by variable, volume or registry credentials. */
export function secretNamesIn(specs: (V1PodSpec | undefined)[]): string[] {
  const secrets = specs.flatMap(configReferences).filter(({ kind }) => kind === 'secret');
  return [...new Set(secrets.map(({ name }) => name))];
}

export async function readSecrets(api: NamespaceApi, names: string[]): Promise<SecretContents> {
  const contents: SecretContents = new Map();
  const read = async (name: string): Promise<void> => {
    const secret = await api.secret(name).catch((error: unknown) => {
      if (!hasStatus(error, 403)) throw error;
      const message = `Belay may not get the Secret "${name}", so it cannot mask the app's text, and withholds it.`;
      throw new ClusterError(message, 403);
    });
    if (secret) contents.set(name, decoded(secret));
  };
  await Promise.all(names.map(read));
  return contents;
}

export const decoded = ({ data = {} }: V1Secret): Record<string, string> =>
  Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, Buffer.from(value, 'base64').toString()]),
  );

/** Those that a workload's template or its pods refer to. */
export const secretsOf = (tree: Pick<WorkloadTree, 'workload' | 'pods' | 'runs'>): string[] =>
  secretNamesIn([templateOf(tree.workload), ...visiblePods(tree)].map(({ spec }) => spec));

/** One that does not exist is null, and one that Belay may not read is left out. */
export async function secretsNamed(
  api: NamespaceApi,
  names: string[],
): Promise<Map<string, V1Secret | null>> {
  const secrets = new Map<string, V1Secret | null>();
  const read = async (name: string): Promise<void> => {
    try {
      secrets.set(name, (await api.secret(name)) ?? null);
    } catch (error) {
      if (!hasStatus(error, 403)) throw error;
    }
  };
  await Promise.all(names.map(read));
  return secrets;
}

export const valuesIn = (secrets: Map<string, V1Secret | null>): SecretContents =>
  new Map(
    [...secrets].flatMap(([name, secret]) => (secret ? [[name, decoded(secret)] as const] : [])),
  );
