import type { KubernetesObject, V1ManagedFieldsEntry } from '@kubernetes/client-node';
import type { Origin, RawDifference } from '#domain';
import { FIELD_MANAGER } from '../cluster/resources.js';
import { covers, fieldsIn, timeOf } from '../sources/field-sets.js';
import { sourceEntryOf } from '../sources/source.js';

/** The horizontal pod autoscaler is part of the controller manager. */
const AUTOSCALER = /^kube-controller-manager$|autoscaler|^keda/;

/** A write that is younger than this was seen as it happened, and Belay's clock is the finer one. */
const SEEN_LIVE_MS = 5000;

export const writersOf = ({ metadata }: KubernetesObject): V1ManagedFieldsEntry[] =>
  (metadata?.managedFields ?? []).filter(({ subresource }) => subresource !== 'status');

/** When its data was last written, to the second. */
export function dataWrittenAt(object: KubernetesObject): number | undefined {
  const times = writersOf(object)
    .filter(({ fieldsV1 = {} }) =>
      ['f:data', 'f:binaryData', 'f:stringData'].some((key) => key in fieldsV1),
    )
    .flatMap((entry) => timeOf(entry) ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}

export const fieldManagersOf = (
  object: KubernetesObject,
  differences: RawDifference[],
): V1ManagedFieldsEntry[] =>
  writersOf(object).filter((entry) =>
    differences.some(
      ({ to }) => to && to.segments.length > 0 && covers(fieldsIn(entry), to.segments),
    ),
  );

/**
 * Whether all that differs may be the work of a job that began at that time. What Belay hands back bears the name
 * of the object's source, and the time of that one's last write.
 */
export function mayBeBelays(
  object: KubernetesObject,
  differences: RawDifference[],
  beganAt: number,
): boolean {
  const owners = fieldManagersOf(object, differences);
  return writersOf(object)
    .filter(({ manager }) => manager !== FIELD_MANAGER)
    .every((entry) => {
      const isEarlier = (timeOf(entry) ?? 0) <= beganAt;
      if (owners.includes(entry)) return isEarlier && entry === sourceEntryOf(object);
      // A removal has no owner, so it may be the work of whoever has written since.
      return isEarlier || owners.length > 0;
    });
}

/**
 * Who made these differences, by the object's managed fields. A write takes over the fields that it
 * changes. One that only removes fields may leave no trace.
 *
 * @param readAt when the object was last known to be as it was before
 */
export function originIn(
  object: KubernetesObject,
  differences: RawDifference[],
  { readAt, now }: { readAt: number; now: number },
): Origin | undefined {
  const owners = fieldManagersOf(object, differences);
  const recent = writersOf(object).filter(
    // Belay's own writes are known by their marks.
    (entry) =>
      entry.manager !== FIELD_MANAGER &&
      (timeOf(entry) ?? 0) > Math.min(readAt, now - SEEN_LIVE_MS),
  );
  const writer = (owners.length > 0 ? owners : recent)
    .toSorted((one, other) => (timeOf(one) ?? now) - (timeOf(other) ?? now))
    .at(-1);
  if (!writer) return undefined;

  const { manager: via = null } = writer;
  const writtenAt = timeOf(writer) ?? now;
  const scales = differences.every(({ path }) => path === 'replicas') && AUTOSCALER.test(via ?? '');
  const at = writtenAt < now - SEEN_LIVE_MS && writtenAt > readAt - 1000 ? writtenAt : now;
  return { kind: scales ? 'autoscaler' : 'outside', via, at };
}
