import type { KubernetesObject } from '@kubernetes/client-node';
import { indexBy } from './indexes.js';

const ownerUidsOf = ({ metadata }: KubernetesObject): string[] =>
  (metadata?.ownerReferences ?? []).map(({ uid }) => uid);

const byOwner = indexBy(ownerUidsOf);
const byUid = indexBy<KubernetesObject>(({ metadata }) => [metadata?.uid ?? '']);

export const childrenOf = <Item extends KubernetesObject>(
  owner: KubernetesObject,
  items: Item[],
): Item[] => byOwner(items, owner.metadata?.uid ?? '');

export const parentsOf = <Item extends KubernetesObject>(
  child: KubernetesObject,
  items: Item[],
): Item[] => byUid(items, ...ownerUidsOf(child));
