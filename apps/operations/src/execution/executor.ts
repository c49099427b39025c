import { Injectable } from '@nestjs/common';
import { Subject } from 'rxjs';
import type { z } from 'zod';
import { type Call, type MaskedText, type Operation, Refusal } from '#contracts';
import {
  actorOf,
  authorize,
  changesLeft,
  decideChangeLimit,
  openJob,
  type Principal,
  scopeOf,
} from '#domain';
import type { Auditing } from '#rpc';
import {
  Apps,
  auditEntry,
  AuditLog,
  CONNECTIONS,
  Database,
  EventStore,
  type JobTask,
  newId,
  Principals,
} from '#store';
import { type NotedInput, Notes } from '../logs/notes.js';
import { checkAppGuards } from './app-guards.js';
import { type ConnectionStream, Execution } from './execution.js';
import { type Handler, Handlers } from './handlers.js';
import { Idempotency, type Sent } from './idempotency.js';

export interface Executed extends Auditing {
  result: unknown;
}

type Committed = Executed & { tasks: JobTask[]; afterCommit?: Execution['afterCommit'] };
type CommandHandler = Extract<Handler, { kind: 'command' }>;
type PreparedHandler = Extract<Handler, { kind: 'prepared' }>;

@Injectable()
export class Executor {
  /** Each job, once it is committed. */
  readonly jobsAccepted = new Subject<JobTask>();

  constructor(
    private readonly handlers: Handlers,
    private readonly database: Database,
    private readonly events: EventStore,
    private readonly principals: Principals,
    private readonly apps: Apps,
    private readonly idempotency: Idempotency,
    private readonly audit: AuditLog,
    private readonly notes: Notes,
  ) {}

  async execute(call: Call, name: string, unchecked: unknown): Promise<Executed> {
    const handler = this.handlers.get(name);
    const input = handler.operation.input.parse(unchecked);
    if (handler.kind === 'query') {
      const principal = await this.authorized(call, handler);
      const result =
        principal instanceof Refusal ? principal : await handler.handle(input, scopeOf(principal));
      return { result: shaped(handler, result), audited: false };
    }

    const ready = handler.kind === 'prepared' ? await this.prepare(handler, call, input) : handler;
    const note = await this.maskedNote(handler, call, input as NotedInput);
    const {
      tasks,
      afterCommit = [],
      ...executed
    } = await this.database.transaction(() => this.command(ready, { call, name, input }, note));
    for (const task of tasks) this.jobsAccepted.next(task);
    for (const work of afterCommit) await work();
    return executed;
  }

  /** For what Belay does of its own accord. Its events are its record: it gets no audit row. */
  async asSystem<O extends Operation>(
    organizationId: string,
    { name }: O,
    input: z.input<O['input']>,
  ): Promise<unknown> {
    const caller = { type: 'system', organizationId } as const;
    const call = { id: newId('call'), caller, startedAt: Date.now() };
    return (await this.execute(call, name, input)).result;
  }

  private async authorized({ caller }: Call, { operation }: Handler): Promise<Principal | Refusal> {
    const principal = await this.principals.of(caller);
    if (principal instanceof Refusal) return principal;
    return authorize(principal, operation.permission) ?? principal;
  }

  private async maskedNote(
    handler: Handler,
    call: Call,
    input: NotedInput,
  ): Promise<MaskedText | undefined> {
    if (!input.note) return undefined;
    const principal = await this.authorized(call, handler);
    return principal instanceof Refusal ? undefined : this.notes.mask(scopeOf(principal), input);
  }

  /** A refusal goes through the transaction too, which may find the call a repeat. */
  private async prepare(
    handler: PreparedHandler,
    call: Call,
    input: unknown,
  ): Promise<CommandHandler> {
    const principal = await this.authorized(call, handler);
    const at = new Date().toISOString();
    const decide =
      principal instanceof Refusal
        ? principal
        : await handler.handle(
            input,
            scopeOf(principal),
            { actor: actorOf(principal), at },
            principal,
          );
    return {
      kind: 'command',
      operation: handler.operation,
      handle: async (_input, execution) => (decide instanceof Refusal ? decide : decide(execution)),
    };
  }

  /** Every change passes through here, in one transaction. Locks: the connection, then apps. */
  private async command(
    handler: CommandHandler,
    sent: Sent,
    note: MaskedText | undefined,
  ): Promise<Committed> {
    const { call, name } = sent;
    const { caller } = call;
    // The two take one trip, and run in this order. So the caller is looked up under the lock:
    // the gateway's own check may be a revocation out of date.
    const [own, principal] = await Promise.all([
      caller.type === 'agent'
        ? this.events.lock(CONNECTIONS, caller.organizationId, caller.connectionId)
        : undefined,
      this.principals.of(caller),
    ]);
    if (principal instanceof Refusal) return { result: principal, audited: false, tasks: [] };

    const execution = new Execution(principal, this.events, this.apps, note);
    const result = shaped(
      handler,
      authorize(principal, handler.operation.permission) ??
        (await this.idempotency.earlier(sent)) ??
        (await this.decideAndWrite(handler, sent, execution, own)),
    );

    const refusal = result instanceof Refusal ? result : undefined;
    const { target, detail, asked } = execution;
    const tried = { tool: name, target, detail };
    // Only a freeze is a refusal that writes something, and so must commit with its row.
    if (refusal && refusal.reason !== 'change-limit') {
      return { result, audited: false, tried, tasks: [] };
    }
    const occurrence = { ...tried, actor: asked.actor, refusal, jobId: jobIdOf(result) };
    if (caller.type !== 'system') await this.audit.add([auditEntry(call, occurrence)]);
    if (refusal) return { result, audited: true, tasks: [] };
    return { result, audited: true, tasks: newJobs(execution), afterCommit: execution.afterCommit };
  }

  private async decideAndWrite(
    handler: CommandHandler,
    sent: Sent,
    execution: Execution,
    own: ConnectionStream | undefined,
  ): Promise<unknown> {
    const answer = await handler.handle(sent.input, execution);
    const refusal = answer instanceof Refusal ? answer : checkAppGuards(execution);
    if (refusal) return refusal;

    const { at } = execution.asked;
    if (own && execution.apps.some(({ pending }) => pending.length > 0)) {
      const limit = decideChangeLimit(own.state, at);
      execution.append(own, limit.events);
      await this.events.append([own], sent.call.id);
      if (limit.outcome) return limit.outcome;
    }

    await this.events.append([...execution.streams.values()], sent.call.id);
    for (const write of execution.writes) await write();
    if (execution.principal.type !== 'system') await this.idempotency.commit(sent, answer);
    return own ? { ...(answer as object), changesLeft: changesLeft(own.state, at) } : answer;
  }
}

/** Nothing leaves that the operation's declaration does not name. */
const shaped = ({ operation }: Handler, result: unknown): unknown =>
  result instanceof Refusal ? result : operation.output.parse(result);

const jobIdOf = (result: unknown): string | undefined =>
  (result as { job?: { id: string } }).job?.id;

const newJobs = ({ apps }: Execution): JobTask[] =>
  apps.flatMap(({ state: app, pending }) => {
    const job = pending.some(({ event }) => event.type === 'job.accepted') && openJob(app);
    return job ? [{ organizationId: app.organizationId, appId: app.id, jobId: job.id }] : [];
  });
