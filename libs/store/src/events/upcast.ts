import type { DomainEvent, Recorded } from '#contracts';
import { StartupError } from '#settings';
import type { EventRow } from './event-row.js';
import type { AnyStreamKind, Owned } from './stream.js';

/** The version of its shape in which an event of this type is written today. */
export const schemaVersionOf = ({ upcasts }: AnyStreamKind, type: DomainEvent['type']): number =>
  1 + (upcasts?.[type]?.length ?? 0);

/**
 * A stored event in today's shape.
 *
 * @param state what the events before it have led to
 */
export function upcast(
  kind: AnyStreamKind,
  { type, schemaVersion, data, actor, at }: EventRow,
  state: Owned | undefined,
): Recorded<DomainEvent> {
  if (schemaVersion > schemaVersionOf(kind, type)) {
    throw new StartupError(`A newer Belay has written ${type} events: upgrade.`);
  }
  const due = kind.upcasts?.[type]?.slice(schemaVersion - 1) ?? [];
  const current = due.reduce((older, step) => step.toNext(older, state), data);
  // A row holds what `EventStore.append` took apart.
  return { ...current, type, actor, at: at.toISOString() } as Recorded<DomainEvent>;
}
