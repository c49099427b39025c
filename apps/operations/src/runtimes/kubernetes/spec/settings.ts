import type { V1PodSpec } from '@kubernetes/client-node';
import type { Setting } from '#domain';
import { commandLine } from '../../command-line.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { collapsed } from '../workload/env-indirection.js';
import { isBelaysSecret } from '../workload/marks.js';
import { named } from '../workload/metadata.js';
import { allContainers } from '../workload/pods.js';
import { type ConfigReference, configReferences, takesKey } from '../workload/references.js';
import type { SecretContents } from '../workload/secrets.js';

export interface PodSetting extends Setting {
  from: 'literal' | 'arguments' | ConfigReference['kind'];
  /** It becomes a variable. */
  isVariable: boolean;
}

/** All the text that a pod is given, but for Belay's own Secrets: the app's record has those. */
export function settingsOf(
  spec: V1PodSpec | undefined,
  contents: Contents,
  secrets: SecretContents,
): PodSetting[] {
  const inline = allContainers(spec).flatMap(({ env, command = [], args = [] }): PodSetting[] => [
    ...collapsed(env).flatMap(({ name, value }) =>
      value ? [{ name, value, from: 'literal', isVariable: true } as const] : [],
    ),
    {
      name: 'arguments',
      value: commandLine([...command, ...args]),
      from: 'arguments',
      isVariable: false,
    },
  ]);
  const referred = configReferences(spec)
    .filter(({ name }) => !isBelaysSecret(name))
    .flatMap((reference) => {
      const { kind, name, variableOf } = reference;
      const data =
        kind === 'secret' ? secrets.get(name) : named(contents('configmaps'), name)?.data;
      return Object.entries(data ?? {})
        .filter(([key]) => takesKey(reference, key))
        .map(([key, value]) => ({
          name: variableOf?.(key) ?? key,
          value,
          from: kind,
          isVariable: variableOf !== undefined,
        }));
    });
  return [...inline, ...referred];
}
