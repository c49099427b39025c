import type { RuntimeConfig, Variable } from '#contracts';
import type { App } from '../apps/app.js';

export const repositoryOf = ({ runtime }: App): string | undefined =>
  runtime.kind === 'process' ? runtime.repository : undefined;

/** Credentials hold only for the very repository that they came with, so that no other is sent them. */
export function credentialsOf(app: App): Variable | undefined {
  const { credentials } = app.build;
  return credentials && credentials.repository === repositoryOf(app)
    ? credentials.address
    : undefined;
}

/** The runtime as events may hold it. It is the very same object if its repository's address has no credentials. */
export function withoutCredentials(runtime: RuntimeConfig): RuntimeConfig {
  if (runtime.kind !== 'process' || !runtime.repository?.startsWith('http')) return runtime;
  const url = new URL(runtime.repository);
  if (!url.username && !url.password) return runtime;
  return { ...runtime, repository: Object.assign(url, { username: '', password: '' }).href };
}
