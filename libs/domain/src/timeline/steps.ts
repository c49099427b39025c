import { WORKLOAD_KINDS } from '#contracts';
import { differencesBetween, type RawDifference } from './differences.js';
import { partWay } from './leaves.js';
import type { Snapshot, SpecObject } from './snapshot.js';

/** Who wrote an object, and when, in epoch milliseconds. */
export type Origin = { at: number } & (
  { kind: 'job'; applyId: string } | { kind: 'outside' | 'autoscaler'; via: string | null }
);

/** The latest change, as far as it is needed to tell whether a write belongs to it. */
export interface LastChange {
  /** `at` is that of its latest write. */
  origin: Origin;
  objects: string[];
}

export interface Step extends LastChange {
  /** The spec after it. */
  snapshot: Snapshot;
  /** It is the rest of the change before it. */
  continues: boolean;
}

/** The objects of one upgrade are written within this time of each other. */
export const ONE_CHANGE_MS = 3000;

/** Undefined if nothing shows that the object itself was written. */
export type OriginOf = (object: string, differences: RawDifference[]) => Origin | undefined;

interface Tracing {
  originOf: OriginOf;
  last?: LastChange;
  now: number;
}

/**
 * Divides what differs between two readings into changes, oldest first. There are several if Belay
 * was away, or if two people wrote at once.
 */
export function stepsBetween(from: Snapshot, to: Snapshot, tracing: Tracing): Step[] {
  const between = afterJobAlone(from, to, tracing.originOf);
  if (!between) return stepsByObject(from, to, tracing);
  // Only the first of all the steps can be the rest of the last change.
  const later = stepsByObject(between, to, { ...tracing, last: undefined });
  return [...stepsByObject(from, between, tracing), ...later];
}

/** Where a job and somebody else have both written one object: the later snapshot, with only the job's part of that. */
function afterJobAlone(from: Snapshot, to: Snapshot, originOf: OriginOf): Snapshot | undefined {
  const all = differencesBetween(from, to);
  const shared = Object.entries(to.objects).flatMap(([object, after]) => {
    const [before, differences] = [
      from.objects[object],
      all.filter((each) => each.object === object),
    ];
    if (!before || differences.length < 2 || differences.some(({ path }) => path === '')) return [];
    const own = differences.filter((each) => originOf(object, [each])?.kind === 'job');
    const others = differences.filter((each) => !own.includes(each));
    if (own.length === 0 || others.length === 0) return [];
    const value = partWay(before.value, after.value, own.map(segmentsOf), others.map(segmentsOf));
    const keepsImage = others.some((each) => each.from?.value === from.artifact);
    return [{ object, part: { ...after, value: value as SpecObject['value'] }, keepsImage }];
  });
  if (shared.length === 0) return undefined;
  return {
    ...to,
    objects: {
      ...to.objects,
      ...Object.fromEntries(shared.map(({ object, part }) => [object, part])),
    },
    artifact: (shared.some(({ keepsImage }) => keepsImage) ? from : to).artifact,
  };
}

const segmentsOf = ({ from, to }: RawDifference): string[] => (to ?? from)?.segments ?? [];

function stepsByObject(from: Snapshot, to: Snapshot, { originOf, last, now }: Tracing): Step[] {
  const differences = differencesBetween(from, to);
  const traced = [...new Set(differences.map(({ object }) => object))].map((object) => ({
    object,
    origin: originOf(
      object,
      differences.filter((each) => each.object === object),
    ),
  }));
  const unknown: Origin = { kind: 'outside', via: null, at: now };
  const writes = traced
    .map(({ object, origin = unknown }) => ({ object, origin }))
    // Writes that are seen together have one time. Config is as a rule written before what reads it.
    .sort(
      (one, other) =>
        one.origin.at - other.origin.at || +isWorkload(one.object) - +isWorkload(other.object),
    );

  const groups: Omit<Step, 'snapshot'>[] = [];
  for (const { object, origin } of writes) {
    const open = groups.at(-1) ?? last;
    if (!open || !belongsTo(open, object, origin)) {
      groups.push({ origin, objects: [object], continues: false });
      continue;
    }
    const { continues } = groups.pop() ?? { continues: true };
    groups.push({
      origin: joined(open.origin, origin),
      objects: [...new Set([...open.objects, object])],
      continues,
    });
  }
  return groups.map((group, index) => {
    const later = groups.slice(index + 1).flatMap(({ objects }) => objects);
    return { ...group, snapshot: without(later, from, to) };
  });
}

export const isWorkload = (object: string): boolean =>
  WORKLOAD_KINDS.some((kind) => object.startsWith(`${kind.toLowerCase()}/`));

function belongsTo({ origin: open, objects }: LastChange, object: string, origin: Origin): boolean {
  if (open.kind === 'job' || origin.kind === 'job') {
    return open.kind === 'job' && origin.kind === 'job' && open.applyId === origin.applyId;
  }
  if (open.kind !== origin.kind) return false;
  if (origin.kind === 'autoscaler') return true;
  // An upgrade writes each object once. What it deletes names no manager.
  const isSameManager = open.via === origin.via || open.via === null || origin.via === null;
  return isSameManager && !objects.includes(object) && origin.at - open.at <= ONE_CHANGE_MS;
}

const joined = (open: Origin, origin: Origin): Origin =>
  open.kind === 'job' || origin.kind === 'job'
    ? origin
    : { ...origin, via: origin.via ?? open.via };

/** The later snapshot, with these objects as they were in the earlier one. */
function without(objects: string[], from: Snapshot, to: Snapshot): Snapshot {
  if (objects.length === 0) return to;
  // What the workload refers to comes and goes with the workload, and it names the artifact.
  const withWorkload = objects.some(isWorkload);
  const isDeferred = (object: string): boolean => {
    const [before, after] = [from.objects[object], to.objects[object]];
    return before && after
      ? objects.includes(object)
      : (before ?? after)?.implied
        ? withWorkload
        : objects.includes(object);
  };
  const entries = Object.keys({ ...from.objects, ...to.objects }).flatMap((object) => {
    const kept = (isDeferred(object) ? from : to).objects[object];
    return kept ? [[object, kept] as const] : [];
  });
  return {
    ...to,
    objects: Object.fromEntries(entries),
    artifact: (withWorkload ? from : to).artifact,
  };
}
