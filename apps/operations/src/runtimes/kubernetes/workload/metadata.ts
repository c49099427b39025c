import type { KubernetesObject } from '@kubernetes/client-node';
import { indexBy } from './indexes.js';

export const nameOf = ({ metadata }: KubernetesObject): string => metadata?.name ?? '';

const byName = indexBy<KubernetesObject>((item) => [nameOf(item)]);

export const named = <Item extends KubernetesObject>(
  items: Item[],
  name: string,
): Item | undefined => byName(items, name)[0];

export const annotationsOf = ({ metadata }: KubernetesObject): Record<string, string> =>
  metadata?.annotations ?? {};

export const createdAt = ({ metadata }: KubernetesObject): Date =>
  new Date(metadata?.creationTimestamp ?? 0);

/** Changes the object itself. An annotation that is undefined is removed. */
export function annotate(
  object: KubernetesObject,
  annotations: Record<string, string | undefined>,
): void {
  const all = Object.entries({ ...annotationsOf(object), ...annotations });
  const kept = all.filter((entry): entry is [string, string] => entry[1] !== undefined);
  object.metadata = { ...object.metadata, annotations: Object.fromEntries(kept) };
}
