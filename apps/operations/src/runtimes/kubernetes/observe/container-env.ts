import type { V1ConfigMap, V1Container, V1EnvVarSource } from '@kubernetes/client-node';
import { belaySecretOf, collapsed } from '../workload/env-indirection.js';
import { named } from '../workload/metadata.js';
import type { SecretContents } from '../workload/secrets.js';

export interface ContainerEnv {
  /** What Belay can take charge of. A value is unknown if its Secret cannot be read. */
  variables: Map<string, { value?: string; inline?: true }>;
  /** What it cannot, each with its source. */
  supplied: Record<string, string>;
  /** What comes from a ConfigMap, each with its name. */
  configured: Record<string, string>;
}

/** As the kubelet reads it: `env` beats `envFrom`, and a later entry beats an earlier one. */
export function envOf(
  { env, envFrom = [] }: V1Container,
  secrets: SecretContents,
  configMaps: V1ConfigMap[],
): ContainerEnv {
  const variables: ContainerEnv['variables'] = new Map();
  const supplied = new Map<string, string>();
  const configured = new Map<string, string>();
  for (const { prefix = '', secretRef, configMapRef: { name: map = '' } = {} } of envFrom) {
    for (const key of Object.keys(named(configMaps, map)?.data ?? {}))
      configured.set(prefix + key, map);
    for (const key of Object.keys(secrets.get(secretRef?.name ?? '') ?? {})) {
      supplied.set(prefix + key, `Secret ${secretRef?.name}`);
      configured.delete(prefix + key);
    }
  }
  for (const entry of collapsed(env)) {
    const { name, value = '', valueFrom } = entry;
    const own = belaySecretOf(entry);
    supplied.delete(name);
    variables.delete(name);
    configured.delete(name);
    if (valueFrom?.configMapKeyRef?.name) configured.set(name, valueFrom.configMapKeyRef.name);
    if (!valueFrom) variables.set(name, { value, inline: true });
    else if (own) variables.set(name, { value: secrets.get(own)?.[name] });
    else supplied.set(name, describeSource(valueFrom));
  }
  return {
    variables,
    supplied: Object.fromEntries(supplied),
    configured: Object.fromEntries(configured),
  };
}

function describeSource({ secretKeyRef, configMapKeyRef }: V1EnvVarSource): string {
  if (secretKeyRef) return `Secret ${secretKeyRef.name}`;
  return configMapKeyRef ? `ConfigMap ${configMapKeyRef.name}` : "the pod's own fields";
}
