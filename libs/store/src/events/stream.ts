import type { Sql } from 'sql-template-tag';
import type { DomainEvent, Notification, Recorded } from '#contracts';

export interface Owned {
  id: string;
  organizationId: string;
}

/** Something that a sweep must attend to: now, or in so many milliseconds. */
export interface Due extends Owned {
  inMs?: number;
}

export const isDue = ({ inMs = 0 }: Due): boolean => inMs <= 0;

/** An event, with the version and the state that it led to. */
export interface Applied<State, Event extends DomainEvent> {
  event: Recorded<Event>;
  version: number;
  state: State;
}

/** Turns a stored event's data from one version of its shape into the next. */
export interface Upcast<State> {
  /** @param state what the events before it have led to */
  toNext(data: object, state: State | undefined): object;
}

/** All that the store needs to know of one kind of stream. */
export interface StreamKind<State extends Owned, Event extends DomainEvent> {
  /** The view that holds each stream's evolved state. Locking a stream is locking its row there. */
  table: string;
  /** Its other views. */
  views: string[];
  /**
   * Raise it when the state, or a view, changes its shape, or when the same events lead to another
   * state than before. Migrating and restoring then replay every stream of this kind.
   */
  stateVersion: number;
  /** For an event type that has changed its shape: one upcast for each change, oldest first. */
  upcasts?: Partial<Record<DomainEvent['type'], Upcast<State>[]>>;
  /** The event that each of its streams starts with. */
  first: Event['type'];
  evolve(state: State | undefined, event: Recorded<Event>): State;
  /** The statements that bring all of its views up to date. */
  project(applied: Applied<State, Event>[]): Sql[];
  notification(state: State, event: Event): Notification | undefined;
}

export type AnyStreamKind = StreamKind<Owned, DomainEvent>;

/** A locked stream, and the events that are waiting to be appended to it. */
export class Stream<State extends Owned, Event extends DomainEvent> {
  readonly pending: Applied<State, Event>[] = [];

  constructor(
    readonly kind: StreamKind<State, Event>,
    private readonly stored?: { state: State; version: number },
  ) {}

  /** With the pending events applied. */
  get state(): State {
    if (!this.latest) throw new Error('A new stream has no state before its first event');
    return this.latest.state;
  }

  /** As it was locked. Undefined for a new stream. */
  get original(): State | undefined {
    return this.stored?.state;
  }

  is<S extends Owned, E extends DomainEvent>(kind: StreamKind<S, E>): this is Stream<S, E> {
    return this.kind.table === kind.table;
  }

  append(event: Recorded<Event>): void {
    const state = this.kind.evolve(this.latest?.state, event);
    this.pending.push({ event, state, version: (this.latest?.version ?? 0) + 1 });
  }

  private get latest(): { state: State; version: number } | undefined {
    return this.pending.at(-1) ?? this.stored;
  }
}
