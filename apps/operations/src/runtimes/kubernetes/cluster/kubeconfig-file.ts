import { readFileSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { StartupError, textOf } from '#settings';

// The client's own parser drops fields without a word, among them `tokenFile` and `as-groups`.
// The format: https://kubernetes.io/docs/reference/config-api/kubeconfig.v1/

const name = z.string();
const text = z.string().optional();
const listOf = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> =>
  z.array(item).default([]);

const Cluster = z.object({
  server: z.string().default(''),
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': z.boolean().optional(),
  'tls-server-name': text,
  'proxy-url': text,
  extensions: listOf(z.object({ name, extension: z.unknown().optional() })),
});
export type Cluster = z.infer<typeof Cluster>;

const Exec = z.object({
  apiVersion: text,
  command: z.string(),
  args: listOf(z.string()),
  env: listOf(z.object({ name, value: z.string().default('') })),
  installHint: text,
  provideClusterInfo: z.boolean().optional(),
  interactiveMode: text,
});
export type Exec = z.infer<typeof Exec>;

const User = z.object({
  token: text,
  tokenFile: text,
  /** The client's own spelling, which Belay 0.1 took. */
  'token-file': text,
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  username: text,
  password: text,
  exec: Exec.optional(),
  'auth-provider': z.unknown().optional(),
  as: text,
  'as-uid': text,
  'as-groups': z.array(z.string()).optional(),
  'as-user-extra': z.record(z.string(), z.array(z.string())).optional(),
});
export type User = z.infer<typeof User>;

const Context = z.object({ cluster: z.string().default(''), user: text, namespace: text });

const KubeconfigFile = z.object({
  'current-context': text,
  clusters: listOf(z.object({ name, cluster: Cluster.prefault({}) })),
  users: listOf(z.object({ name, user: User.prefault({}) })),
  contexts: listOf(z.object({ name, context: Context.prefault({}) })),
});
export type KubeconfigFile = z.infer<typeof KubeconfigFile>;

/** The paths in the result are absolute. */
export function readKubeconfig(path: string): KubeconfigFile {
  const { data, error } = KubeconfigFile.safeParse(readYaml(path) ?? {});
  if (data) return withAbsolutePaths(data, dirname(path));
  const field = z.core.toDotPath(error.issues[0]?.path ?? []);
  throw unreadable(path, field && `: ${field} is missing or has the wrong type`);
}

const unreadable = (path: string, why = ''): StartupError =>
  new StartupError(`KUBECONFIG: ${path} cannot be read as a kubeconfig${why}`);

function readYaml(path: string): unknown {
  try {
    // kubectl itself writes `null` for what is not set.
    const withoutNulls = (_key: unknown, value: unknown): unknown => value ?? undefined;
    return parse(textOf(readFileSync(path), `KUBECONFIG: ${path}`), withoutNulls, {
      merge: true,
      uniqueKeys: false,
      logLevel: 'error',
    });
  } catch (error) {
    if (error instanceof StartupError) throw error;
    // The parser's own message quotes the file, which holds credentials.
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw unreadable(path, syscall && ` (${code})`);
  }
}

function withAbsolutePaths(file: KubeconfigFile, folder: string): KubeconfigFile {
  const absolute = (path?: string): string | undefined => path && resolve(folder, path);
  for (const { cluster } of file.clusters) {
    cluster['certificate-authority'] = absolute(cluster['certificate-authority']);
  }
  for (const { user } of file.users) {
    user.tokenFile = absolute(user.tokenFile ?? user['token-file']);
    user['client-certificate'] = absolute(user['client-certificate']);
    user['client-key'] = absolute(user['client-key']);
    // A bare name is looked up on the PATH.
    if (user.exec?.command.includes(sep)) user.exec.command = resolve(folder, user.exec.command);
  }
  return file;
}
