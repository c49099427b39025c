import type { KubernetesObject, V1Ingress } from '@kubernetes/client-node';
import {
  differencesBetween,
  isWorkload,
  kindOf,
  sameData,
  nameIn,
  type RawDifference,
  type Snapshot,
} from '#domain';
import type { Edit } from '../../repairer.js';
import type { Items } from '../cluster/items.js';
import type { Contents, Watched } from '../cluster/namespace-cache.js';
import type { Workload } from '../kinds/index.js';
import { WATCHED } from '../spec/watched.js';
import { collapsed, expanded, withCollapsedEnv } from '../workload/env-indirection.js';
import { named, nameOf } from '../workload/metadata.js';
import { containerOf, templateOf, withContainers } from '../workload/workload.js';
import { merge, type Merged } from './merge.js';
import { withRulePerHost } from './own-routes.js';

export interface Target {
  plural: Exclude<Watched, 'secrets'>;
  name: string;
}

/** @param object such as `service/web` */
export function targetOf(object: string): Target {
  const plural = WATCHED[kindOf(object)];
  if (!plural || plural === 'secrets') throw new Error(`No repair edits ${object}`);
  return { plural, name: nameIn(object) };
}

export function liveObject(object: string, contents: Contents): KubernetesObject | undefined {
  const { plural, name } = targetOf(object);
  return named<KubernetesObject>(contents(plural), name);
}

export const reversed = ({ from, to, ...edit }: Edit): Edit => ({ ...edit, from: to, to: from });

/** An object in the form that edits have: with Belay's variables collapsed, as in a snapshot, and one rule for each host. */
export function editable<Item extends KubernetesObject>(object: string, live: Item): Item {
  if (isWorkload(object)) return withContainers(live as Item & Workload, withCollapsedEnv);
  const { spec: rules } = live as V1Ingress;
  return rules && kindOf(object) === 'ingress' ? { ...live, spec: withRulePerHost(rules) } : live;
}

/** An object that exists, with an edit made that neither makes nor deletes it. */
export function edited<Item extends KubernetesObject>(live: Item, edit: Edit): Merged<Item> {
  if (isWorkload(edit.object)) return editedWorkload(live as Item & Workload, edit);
  return merge({ from: edit.from, to: edit.to, live: editable(edit.object, live) });
}

/** An `env` that the edit leaves alone stays as it stands. */
function editedWorkload<Item extends Workload>(live: Item, edit: Edit): Merged<Item> {
  const { from, to, autoscaled } = edit;
  const merged = merge({ from, to, live: editable(edit.object, live) });
  const value = withContainers(merged.value, (container) => {
    const { env } = containerOf(templateOf(live), container.name) ?? {};
    if (!container.env) return container;
    const isSame = sameData(container.env, env && collapsed(env));
    return { ...container, env: isSame ? env : expanded(container.env, env) };
  });
  const { conflicts } = merged;
  if (!autoscaled || !conflicts.includes('replicas')) return { value, conflicts };
  const { spec } = to as { spec?: { replicas?: number } };
  return {
    value: merge({ from: {}, to: { spec: { replicas: spec?.replicas } }, live: value }, 'to').value,
    conflicts: conflicts.filter((path) => path !== 'replicas'),
  };
}

/** The namespace as it would be after these edits. */
export function withEdits(contents: Contents, edits: Edit[]): Contents {
  const lists = new Map<Watched, KubernetesObject[]>();
  for (const edit of edits) {
    const { plural, name } = targetOf(edit.object);
    const all: KubernetesObject[] = lists.get(plural) ?? contents(plural);
    const live = named(all, name);
    const others = all.filter((item) => nameOf(item) !== name);
    const after = edit.to && (live && edit.from ? edited(live, edit).value : edit.to);
    lists.set(plural, after ? [...others, after] : others);
  }
  return <P extends Watched>(plural: P) => (lists.get(plural) ?? contents(plural)) as Items[P][];
}

/** Every value that the edits change, also those that no spec shows. They are for rules, and for no answer. */
export function changedValues(edits: Edit[]): RawDifference[] {
  const side = (name: 'from' | 'to'): Snapshot => ({
    objects: Object.fromEntries(edits.map((edit) => [edit.object, { value: { ...edit[name] } }])),
    unread: [],
  });
  return differencesBetween(side('from'), side('to'));
}
