import type { KubernetesObject, V1EnvVar, V1ManagedFieldsEntry } from '@kubernetes/client-node';
import { z } from 'zod';
import { FIELD_MANAGER } from '../cluster/resources.js';
import { belaysKeyOf, refersToHelper } from '../workload/env-indirection.js';
import { MARKS } from '../workload/marks.js';
import { annotate, annotationsOf } from '../workload/metadata.js';
import {
  changedPaths,
  covers,
  type FieldPath,
  type Fields,
  fieldsIn,
  fieldsOf,
  itemNamed,
  pathsIn,
  valueAt,
  within,
} from './field-sets.js';
import { FLUX, isApply, sourceEntryOf, sourceOf } from './source.js';

// A patch makes `belay` the manager of what it changes, and a server-side apply of those fields then conflicts. So
// Belay hands them back with a second patch. The first notes on the object whose they were: whoever finds the object
// between the two can finish the work.

export type Manager = Pick<V1ManagedFieldsEntry, 'manager' | 'operation'>;

/** What a patch means beyond the fields that it takes. */
export interface Handing {
  /**
   * Fields that the source has a say in, though it may not own them now: the image, or what it has itself removed.
   * Each is given by its segments in a snapshot.
   */
  claimed?: string[][];
  /** Gets the fields of an object that has no source to be seen, such as one that is made again. */
  heir?: Manager;
}

/** The annotation `belay/overridden`. It names fields, and holds no value. */
interface Note extends Manager {
  taken: Fields;
  claimed: string[][];
}

const Claims = z.array(z.array(z.string())).default([]);

/** Stands in the workload's note for an object that is deleted, and so can bear no note. */
export const deletionOf = (object: string): string[] => ['deleted', object];

/** A snapshot has a route's rules under a name of its own. */
export const fieldOf = (segments: string[]): string[] =>
  segments[0] === 'routes' ? ['spec'] : segments;

const OWN_ANNOTATIONS = new RegExp(`^f:(belay/|${FLUX}/reconcile$)`);

const COUNTERPARTS = new Map([
  ['f:limits', 'f:requests'],
  ['f:requests', 'f:limits'],
  ['f:maxReplicas', 'f:minReplicas'],
]);

export function noteOn(object: KubernetesObject): Note | undefined {
  try {
    const note = JSON.parse(annotationsOf(object)[MARKS.overridden] ?? '') as Note;
    const [taken, claimed] = [fieldsOf(pathsIn(note.taken)), Claims.parse(note.claimed)];
    return note.manager ? { ...note, taken, claimed } : undefined;
  } catch {
    return undefined;
  }
}

const isOwn = ({ manager }: V1ManagedFieldsEntry): boolean => manager === FIELD_MANAGER;

/** Whether `belay` manages fields of an object that somebody will apply again. */
export const awaitsHandBack = (object: KubernetesObject): boolean =>
  Boolean(object.metadata?.managedFields?.some(isOwn) && (sourceOf(object) ?? noteOn(object)));

/** The wanted object, with a note of what it takes from its source, and of what earlier patches have taken. */
export function withNote<Item extends KubernetesObject>(
  live: KubernetesObject,
  wanted: Item,
  { claimed = [], heir }: Handing,
): Item {
  const entry = sourceOf(live) && sourceEntryOf(handedBack(live));
  const { manager, operation } = entry ?? heir ?? {};
  if (!manager) return wanted;

  const [owned, earlier] = [fieldsIn(entry), noteOn(live)];
  // A field that was removed is the source's again if it comes back.
  const kept = pathsIn(earlier?.taken ?? {}).filter(
    (path) => within(owned, path) ?? valueAt(live, path) === undefined,
  );
  const taken = [...kept, ...changedPaths(owned, live, wanted), ...newBounds(owned, live, wanted)];
  const standing = (earlier?.claimed ?? []).filter(
    (each) => each[0] === 'deleted' || covers(owned, each),
  );
  const claims = [
    ...new Map([...standing, ...claimed].map((each) => [String(each), each])).values(),
  ];
  const note: Note = { manager, operation, taken: fieldsOf(taken), claimed: claims };

  const result = structuredClone(wanted);
  const isNeeded = !entry || taken.length + claims.length > 0;
  if (isNeeded || earlier)
    annotate(result, { [MARKS.overridden]: isNeeded ? JSON.stringify(note) : undefined });
  return result;
}

/**
 * The bounds that are set where the source owns only the opposite one. A request that outlasted the apply which
 * lowers its limit would make that apply invalid, so the two go together.
 */
export const newBounds = (owned: Fields, live: unknown, wanted: unknown): FieldPath[] =>
  pathsIn(owned)
    .filter((path) => path.some((key) => COUNTERPARTS.has(key)))
    .map((path) => path.map((key) => COUNTERPARTS.get(key) ?? key))
    .filter((path) => {
      const value = valueAt(wanted, path);
      return (
        !within(owned, path) &&
        ['string', 'number'].includes(typeof value) &&
        value !== valueAt(live, path)
      );
    });

/** The object as it is once `belay` manages none of it. What its source does not get back has no manager. */
export function handedBack<Item extends KubernetesObject>(object: Item): Item {
  const { managedFields: all = [] } = object.metadata ?? {};
  const own = all.find(isOwn);
  if (!own || !awaitsHandBack(object)) return object;

  const note = noteOn(object);
  const others = all.filter((entry) => !isOwn(entry));
  const heir = note
    ? (others.find(
        ({ manager, operation, subresource }) =>
          manager === note.manager && operation === note.operation && !subresource,
      ) ?? {
        ...own,
        manager: note.manager,
        operation: note.operation,
        fieldsV1: {},
        time: undefined,
      })
    : sourceEntryOf(object);
  // The server takes an empty list for no change, so the heir of an object that is all Belay's gets all of it.
  const paths = pathsIn(fieldsIn(own)).filter(
    (path) => heir && (inherits(heir, path, object, note) ?? others.length === 0),
  );
  const managedFields =
    heir && paths.length > 0
      ? [
          ...others.filter((entry) => entry !== heir),
          { ...heir, fieldsV1: fieldsOf([...pathsIn(fieldsIn(heir)), ...paths]) },
        ]
      : others;
  return managedFields.length > 0
    ? { ...object, metadata: { ...object.metadata, managedFields } }
    : object;
}

/**
 * Undefined if there is no evidence either way. A server-side apply deletes what its manager owns
 * and its manifest lacks, so that manager gets no more fields than it had.
 */
function inherits(
  heir: V1ManagedFieldsEntry,
  path: FieldPath,
  object: KubernetesObject,
  note?: Note,
): boolean | undefined {
  const had = (each: FieldPath): boolean =>
    [fieldsIn(heir), note?.taken ?? {}].some((fields) => within(fields, each));
  const [parent, last = ''] = [path.slice(0, -1), path.at(-1)];

  // So the next apply deletes the note, which shows that there has been one. Argo CD would call that a difference.
  if (last === `f:${MARKS.overridden}`)
    return isApply(heir) && sourceOf(object)?.tool !== 'argo-cd';
  if (OWN_ANNOTATIONS.test(last) || last === 'f:annotations' || last === 'f:env') return false;

  const list = path.slice(0, path.indexOf('f:env') + 1);
  const variable = list.length > 0 && belaysVariableAt(object, path.slice(0, list.length + 1));
  if (variable) return had([...list, itemNamed(variable)]);
  if (last === 'f:image' && had(parent)) return true;
  // Under an autoscaler the manifest has no count, and an apply would set one that it owned to 1.
  const isClaimed =
    last !== 'f:replicas' && note?.claimed.some((each) => covers(fieldsOf([path]), each));
  return isClaimed || within(note?.taken ?? {}, path) ? true : undefined;
}

/** The name of the variable, if that item of `env` is either half of one that Belay has set. */
function belaysVariableAt(object: KubernetesObject, item: FieldPath): string | undefined {
  const entry = valueAt(object, item) as V1EnvVar | undefined;
  return entry && (refersToHelper(entry) ? entry.name : belaysKeyOf(entry));
}
