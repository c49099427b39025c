import type { V1Container, V1EnvVarSource } from '@kubernetes/client-node';
import { belaySecretOf } from '../workload/marks.js';
import type { SecretContents } from '../workload/secrets.js';

export interface ContainerEnv {
  /** What Belay can take charge of. A value is unknown if its Secret cannot be read. */
  variables: Map<string, { value?: string; inline?: true }>;
  /** What it cannot, each with its source. */
  supplied: Record<string, string>;
}

/** As the kubelet reads it: `env` beats `envFrom`, and a later entry beats an earlier one. */
export function envOf(
  { env = [], envFrom = [] }: V1Container,
  secrets: SecretContents,
): ContainerEnv {
  const variables: ContainerEnv['variables'] = new Map();
  const supplied = new Map<string, string>();
  for (const { prefix = '', secretRef } of envFrom) {
    for (const key of Object.keys(secrets.get(secretRef?.name ?? '') ?? {})) {
      supplied.set(prefix + key, `Secret ${secretRef?.name}`);
    }
  }
  for (const entry of env) {
    const { name, value = '', valueFrom } = entry;
    const own = belaySecretOf(entry);
    supplied.delete(name);
    variables.delete(name);
    if (!valueFrom) variables.set(name, { value, inline: true });
    else if (own) variables.set(name, { value: secrets.get(own)?.[name] });
    else supplied.set(name, describeSource(valueFrom));
  }
  return { variables, supplied: Object.fromEntries(supplied) };
}

function describeSource({ secretKeyRef, configMapKeyRef }: V1EnvVarSource): string {
  if (secretKeyRef) return `Secret ${secretKeyRef.name}`;
  return configMapKeyRef ? `ConfigMap ${configMapKeyRef.name}` : "the pod's own fields";
}
