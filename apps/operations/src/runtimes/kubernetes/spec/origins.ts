import type { KubernetesObject, V1ManagedFieldsEntry } from '@kubernetes/client-node';
import type { Origin, RawDifference } from '#domain';
import { FIELD_MANAGER } from '../cluster/resources.js';

/** The horizontal pod autoscaler is part of the controller manager. */
const AUTOSCALER = /^kube-controller-manager$|autoscaler|^keda/;

/** A write that is younger than this was seen as it happened, and Belay's clock is the finer one. */
const SEEN_LIVE_MS = 5000;

interface Fields {
  [key: string]: Fields | undefined;
}

const timeOf = ({ time }: V1ManagedFieldsEntry): number | undefined => time && +new Date(time);

const writersOf = ({ metadata }: KubernetesObject): V1ManagedFieldsEntry[] =>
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
  const writers = writersOf(object);
  const owners = writers.filter(({ fieldsV1 = {} }) =>
    differences.some(
      ({ to }) => to && to.segments.length > 0 && owns(fieldsV1 as Fields, to.segments),
    ),
  );
  const recent = writers.filter(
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

/** A list's items are keyed by their names or their ports. A set with no members stands for all beneath it. */
function owns(fields: Fields, [segment, ...rest]: string[]): boolean {
  if (segment === undefined || Object.keys(fields).length === 0) return true;
  const isIndex = /^\d+$/.test(segment);
  return Object.entries(fields).some(
    ([key, child = {}]) =>
      (key === `f:${segment}` ||
        (key.startsWith('k:') &&
          (isIndex || !key.includes('"name"') || key.includes(`"${segment}"`)))) &&
      owns(child, rest),
  );
}
