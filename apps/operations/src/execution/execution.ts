import {
  type AppEvent,
  type ConnectionEvent,
  type DomainEvent,
  type MaskedText,
  notFound,
  Refusal,
} from '#contracts';
import {
  actorOf,
  type App,
  type Asked,
  type ChangeRequest,
  type Connection,
  outOfScope,
  type Principal,
  type Scope,
  scopeOf,
} from '#domain';
import {
  APPS,
  type Apps,
  CONNECTIONS,
  type EventStore,
  newId,
  type Owned,
  Stream,
  type StreamKind,
} from '#store';

export type AppStream = Stream<App, AppEvent>;
export type ConnectionStream = Stream<Connection, ConnectionEvent>;

export interface LockedApp {
  stream: AppStream;
  /** What a rule needs to know of a change to it. */
  request: ChangeRequest;
}

/**
 * One command's locks and what it means to write. Nothing is written until the command has passed
 * every check, so a feature has nothing to take back when it, or the change limit, refuses.
 */
export class Execution {
  readonly scope: Scope;
  /** By id, in the order in which they were locked. */
  readonly streams = new Map<string, Stream<Owned, DomainEvent>>();
  readonly writes: (() => Promise<unknown>)[] = [];
  /** Run once it has committed, and before it answers. None may throw. */
  readonly afterCommit: (() => Promise<unknown>)[] = [];
  /** For the audit row: what the command was about. */
  target?: string;
  /** For the audit row: which settings it changes. Never a secret. */
  detail?: string;
  private at = new Date().toISOString();

  constructor(
    readonly principal: Principal,
    private readonly events: EventStore,
    private readonly appViews: Apps,
    private readonly note?: MaskedText,
  ) {
    this.scope = scopeOf(principal);
  }

  get organizationId(): string {
    return this.principal.organizationId;
  }

  get apps(): AppStream[] {
    return [...this.streams.values()].filter((stream) => stream.is(APPS));
  }

  get asked(): Asked {
    return { actor: actorOf(this.principal), at: this.at };
  }

  /** The member behind a command that only people may send. */
  get memberId(): string {
    if (this.principal.type !== 'member') throw new Error('Only a member can send this command');
    return this.principal.id;
  }

  async lockApp(ref: string): Promise<LockedApp | Refusal> {
    this.target = ref;
    const found = await this.appViews.find(this.scope, ref);
    if (found instanceof Refusal) return found;
    const stream = await this.lock(APPS, found.app.id);
    if (!stream) return outOfScope(this.scope, 'app');
    const parent = await this.appViews.parentOf(stream.state);
    const { asked, note } = this;
    const request = { ...asked, jobId: newId('job'), protected: found.protected, parent, note };
    return { stream, request };
  }

  async lockConnection(id: string): Promise<ConnectionStream | Refusal> {
    return (await this.lock(CONNECTIONS, id)) ?? notFound('connection');
  }

  /** Locks are taken in one order everywhere: connection, plan, wallet, apps by id, then incidents. */
  async lock<State extends Owned, Event extends DomainEvent>(
    kind: StreamKind<State, Event>,
    id: string,
  ): Promise<Stream<State, Event> | undefined> {
    this.target = id;
    const held = this.streams.get(id);
    if (held) return held.is(kind) ? held : undefined;
    const stream = await this.events.lock(kind, this.organizationId, id);
    // Read after the wait for the lock, so that time runs forward within a stream.
    this.at = new Date().toISOString();
    if (stream) this.streams.set(id, stream);
    return stream;
  }

  /** A new stream. */
  open<State extends Owned, Event extends DomainEvent>(
    kind: StreamKind<State, Event>,
    id: string,
  ): Stream<State, Event> {
    const stream = new Stream(kind);
    this.target = id;
    this.streams.set(id, stream);
    return stream;
  }

  append<State extends Owned, Event extends DomainEvent>(
    stream: Stream<State, Event>,
    events: NoInfer<Event>[],
    actor = this.asked.actor,
  ): void {
    for (const event of events) stream.append({ ...event, actor, at: this.at });
  }

  addDetail(detail: string | undefined): void {
    if (detail) this.detail = this.detail ? `${this.detail}; ${detail}` : detail;
  }

  /** For plain tables. It runs after the events are written, in the same transaction. */
  write(work: () => Promise<unknown>): void {
    this.writes.push(work);
  }
}
