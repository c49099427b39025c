import type { V1ConfigMap, V1Secret } from '@kubernetes/client-node';
import type { SpecObject } from '#domain';
import { looksSecret } from '#secrets';
import type { ConfigUser } from '../workload/config-users.js';
import { type ConfigReference, takesKey } from '../workload/references.js';
import { identityOf } from './identity.js';

export interface ConfigValue {
  /** Of a Secret, each value is a keyed HMAC. */
  data?: Record<string, string>;
  binaryData?: Record<string, string>;
}

export interface Uses {
  own: ConfigReference[];
  /** Those of other workloads. */
  others: ConfigUser[];
}

export type Digest = (value: string) => string;

export const keysOf = ({ data, binaryData }: ConfigValue): string[] =>
  Object.keys({ ...data, ...binaryData });

const digests = (data: Record<string, string> = {}, digest: Digest): Record<string, string> =>
  Object.fromEntries(Object.entries(data).map(([key, value]) => [key, digest(value)]));

const pathsOf = (keys: string[]): string[] =>
  keys.flatMap((key) => [`data/${key}`, `binaryData/${key}`]);

/** In a shared object, the keys that this app does not use are the others' business. */
const foreignKeys = (value: ConfigValue, { own, others }: Uses): string[] =>
  others.length === 0 ? [] : keysOf(value).filter((key) => !own.some((use) => takesKey(use, key)));

export function secretObject({ data }: V1Secret, uses: Uses, digest: Digest): SpecObject {
  const value = { data: digests(data, digest) };
  return { value, implied: true, foreign: pathsOf(foreignKeys(value, uses)) };
}

export function configMapObject(configMap: V1ConfigMap, uses: Uses, digest: Digest): SpecObject {
  const { data = {}, binaryData, immutable } = configMap;
  const value = { data, binaryData: digests(binaryData, digest) };
  const all = [...uses.own, ...uses.others.map(({ reference }) => reference)];
  const isMounted = (key: string): boolean =>
    uses.own.some((use) => use.by === 'volume' && takesKey(use, key));
  const mayFeedVariable = (key: string): boolean =>
    all.some((use) => use.by === 'env' && takesKey(use, key)) ||
    // Its user may be a Job, or something else that Belay does not watch.
    (!isMounted(key) && /^[A-Z\d_]+$/.test(key));
  const hidden = Object.keys(data).filter(
    (key) => mayFeedVariable(key) || (looksSecret(key) && !data[key]?.trim().includes('\n')),
  );
  return {
    value,
    rest: { ...identityOf(configMap), binaryData, immutable },
    implied: true,
    hidden: hidden.map((key) => `data/${key}`),
    foreign: pathsOf(foreignKeys(value, uses)),
  };
}
