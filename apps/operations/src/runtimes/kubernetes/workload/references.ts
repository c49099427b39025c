import type { V1PodSpec, V1Volume } from '@kubernetes/client-node';
import { allContainers } from './pods.js';

export type ConfigKind = 'configmap' | 'secret';

/** One place where a pod refers to a ConfigMap or a Secret. */
export interface ConfigReference {
  kind: ConfigKind;
  name: string;
  /** `driver` is for what the pod itself never gets: a registry's or a CSI driver's credentials. */
  by: 'env' | 'volume' | 'driver';
  /** Absent if it takes all of them. */
  keys?: string[];
  optional?: boolean;
  /** For `env`: the name of the variable that a key becomes. */
  variableOf?: (key: string) => string;
}

interface Source {
  name?: string;
  optional?: boolean;
  items?: { key: string }[];
}

type Use = Omit<ConfigReference, 'kind' | 'name' | 'optional'>;

export function configReferences(spec: V1PodSpec | undefined): ConfigReference[] {
  const variables = allContainers(spec).flatMap(({ env = [], envFrom = [] }) => [
    ...env.flatMap(({ name, valueFrom: { configMapKeyRef, secretKeyRef } = {} }) => {
      const keys = [(configMapKeyRef ?? secretKeyRef)?.key ?? ''];
      return configMapOrSecret(configMapKeyRef, secretKeyRef, {
        by: 'env',
        keys,
        variableOf: () => name,
      });
    }),
    ...envFrom.flatMap(({ prefix = '', configMapRef, secretRef }) =>
      configMapOrSecret(configMapRef, secretRef, { by: 'env', variableOf: (key) => prefix + key }),
    ),
  ]);
  const pulls = (spec?.imagePullSecrets ?? []).flatMap((secret) =>
    configMapOrSecret(undefined, { ...secret, optional: true }, { by: 'driver' }),
  );
  return [...variables, ...(spec?.volumes ?? []).flatMap(ofVolume), ...pulls];
}

function ofVolume({ configMap, secret, projected, csi }: V1Volume): ConfigReference[] {
  const mounted = { by: 'volume' } as const;
  return [
    ...configMapOrSecret(configMap, secret && { ...secret, name: secret.secretName }, mounted),
    ...(projected?.sources ?? []).flatMap((each) =>
      configMapOrSecret(each.configMap, each.secret, mounted),
    ),
    ...configMapOrSecret(undefined, csi?.nodePublishSecretRef, { by: 'driver' }),
  ];
}

function configMapOrSecret(
  configMap: Source | undefined,
  secret: Source | undefined,
  use: Use,
): ConfigReference[] {
  const { name, optional, items } = configMap ?? secret ?? {};
  const keys = items?.length ? items.map(({ key }) => key) : undefined;
  return name ? [{ kind: configMap ? 'configmap' : 'secret', name, optional, keys, ...use }] : [];
}

export const takesKey = ({ keys }: ConfigReference, key: string): boolean =>
  keys?.includes(key) ?? true;
