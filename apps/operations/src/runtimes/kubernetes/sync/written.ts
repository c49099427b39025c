import type { KubernetesObject } from '@kubernetes/client-node';
import type { DefinedFields } from '#contracts';
import { isSynced, isWorkload, topicOf } from '#domain';
import type { Edit } from '../../repairer.js';
import { changedValues } from '../repair/edits.js';
import { sourceOf } from '../sources/source.js';
import type { Written } from './pause-plan.js';

/** The object, if a controller syncs it. */
export function synced(object: string, live: KubernetesObject | undefined): Written[] {
  const source = live && sourceOf(live);
  return source && isSynced(source) ? [{ object, source, live }] : [];
}

/** The object of an edit, if a controller would undo that. Only of the replica count is it known whether git has it. */
export function syncedByEdit(
  edit: Edit,
  live: KubernetesObject | undefined,
  defined: DefinedFields,
): Written[] {
  const { object, to } = edit;
  const isFree =
    isWorkload(object) &&
    changedValues([edit]).every((each) => topicOf(each) === 'replicas' && !defined.replicas);
  return isFree
    ? []
    : synced(object, live ?? to).map((each) => ({ ...each, live, isDeleted: !to }));
}
