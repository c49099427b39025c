import { Injectable, type OnModuleInit, SetMetadata } from '@nestjs/common';
import { DiscoveryService, MetadataScanner, Reflector } from '@nestjs/core';
import type { InputOf, Operation, OutputOf, Refusal } from '#contracts';
import type { Asked, Principal, Scope } from '#domain';
import type { Execution } from './execution.js';

export type Answer<O extends Operation> = Promise<OutputOf<O> | Refusal>;

type Handle<O extends Operation, Context> = (input: InputOf<O>, context: Context) => Answer<O>;

/** What is left of a command once it has read what it needs from outside. */
export type Decide<O extends Operation> = (execution: Execution) => Answer<O>;

export type Prepared<O extends Operation> = Promise<Decide<O> | Refusal>;

type Prepare<O extends Operation> = (
  input: InputOf<O>,
  scope: Scope,
  asked: Asked,
  principal: Principal,
) => Prepared<O>;

export type Handler =
  | { kind: 'prepared'; operation: Operation; handle: Prepare<Operation> }
  | { kind: 'command'; operation: Operation; handle: Handle<Operation, Execution> }
  | { kind: 'query'; operation: Operation; handle: Handle<Operation, Scope> };

const HANDLES = Symbol('handles');

/** Lets the compiler check a method against the operation's input and output. */
type Decorator<Signature> = <Method extends Signature>(
  target: object,
  key: string,
  descriptor: TypedPropertyDescriptor<Method>,
) => void;

/** Marks the method that decides a command. It runs inside `execute`'s one transaction. */
export const Command = <O extends Operation>(operation: O): Decorator<Handle<O, Execution>> =>
  SetMetadata(HANDLES, { kind: 'command', operation });

/** For a command that must wait on a runtime, or has long work: the method does that first, with no transaction open. */
export const PreparedCommand = <O extends Operation>(operation: O): Decorator<Prepare<O>> =>
  SetMetadata(HANDLES, { kind: 'prepared', operation });

/** Marks the method that answers a query. It takes no lock, and the gateway audits it. */
export const Query = <O extends Operation>(operation: O): Decorator<Handle<O, Scope>> =>
  SetMetadata(HANDLES, { kind: 'query', operation });

/** Finds the marked methods, so that a new feature needs only to be a provider. */
@Injectable()
export class Handlers implements OnModuleInit {
  private readonly byName = new Map<string, Handler>();

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly scanner: MetadataScanner,
    private readonly reflector: Reflector,
  ) {}

  onModuleInit(): void {
    for (const { instance, isNotMetatype } of this.discovery.getProviders()) {
      if (isNotMetatype || !instance) continue;
      const provider = instance as Record<string, Handler['handle']>;
      for (const key of this.scanner.getAllMethodNames(Object.getPrototypeOf(provider) as object)) {
        const method = provider[key];
        const mark = method && this.reflector.get<Handler | undefined>(HANDLES, method);
        // Its decorator has checked that the method is of that kind.
        if (mark) this.add({ ...mark, handle: method.bind(provider) } as Handler);
      }
    }
  }

  /** For commands that come from a table, and so have no method of their own to mark. */
  addPrepared<O extends Operation>(operation: O, handle: Prepare<O>): void {
    this.add({ kind: 'prepared', operation, handle } as Handler);
  }

  get(name: string): Handler {
    const handler = this.byName.get(name);
    if (!handler) throw new Error(`Nothing handles ${name}`);
    return handler;
  }

  private add(handler: Handler): void {
    const { name } = handler.operation;
    if (this.byName.has(name)) throw new Error(`${name} has two handlers`);
    this.byName.set(name, handler);
  }
}
