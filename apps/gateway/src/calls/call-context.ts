import type { z } from 'zod';
import type { Call, Operation, OutputOf, Refusal } from '#contracts';
import { type Principal, type Scope, scopeOf } from '#domain';
import type { RpcClient } from '#rpc';

/** One call in progress: who is calling, what they can see, and their way to operations. */
export class CallContext<Who extends Principal = Principal> {
  readonly scope: Scope;
  /** For the audit row: what the call is about. */
  target?: string;
  /** For the audit row: what the call tries to change. */
  detail?: string;
  /** For the audit row: the command that operations refused, in place of the route's name. */
  tool?: string;
  /** Operations has written the call's audit row. */
  audited = false;

  constructor(
    readonly info: Call,
    readonly principal: Who,
    private readonly rpc: RpcClient,
  ) {
    this.scope = scopeOf(principal);
    if (info.caller.type === 'alert-source') this.target = info.caller.keyId;
  }

  get organizationId(): string {
    return this.scope.organizationId;
  }

  async send<O extends Operation>(
    operation: O,
    input: z.input<O['input']>,
  ): Promise<OutputOf<O> | Refusal> {
    const { result, audited, tried } = await this.rpc.send(this.info, operation, input);
    this.audited = audited;
    this.tool = tried?.tool;
    this.target = tried?.target ?? this.target;
    this.detail = tried?.detail ?? this.detail;
    return result;
  }
}
