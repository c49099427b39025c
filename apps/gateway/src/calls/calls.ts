import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { type Caller, internalError, Refusal, timedOut } from '#contracts';
import { actorOf, type Principal } from '#domain';
import { RpcClient } from '#rpc';
import { Settings } from '#settings';
import { auditEntry, newId } from '#store';
import { describeError, inSpan, Log } from '#telemetry';
import { AuditWriter } from './audit-writer.js';
import { CallContext } from './call-context.js';

export interface Attempt<Answer> {
  result: Answer | Refusal;
  /** What went wrong inside. It goes to the audit row, never to the caller. */
  detail?: string;
}

/** What MCP and REST calls share: an id, a time limit, errors kept inside, and an audit row. */
@Injectable()
export class Calls implements OnApplicationShutdown {
  private readonly rpc: RpcClient;

  constructor(
    private readonly settings: Settings,
    private readonly audit: AuditWriter,
    private readonly log: Log,
  ) {
    this.rpc = new RpcClient(settings);
  }

  begin<Who extends Principal>(
    caller: Caller,
    principal: Who,
    idempotencyKey?: string,
  ): CallContext<Who> {
    const info = { id: newId('call'), caller, startedAt: Date.now(), idempotencyKey };
    return new CallContext(info, principal, this.rpc);
  }

  /** Work that passes the time limit goes on: only the waiting for it ends. */
  async attempt<Answer>(
    { info }: CallContext,
    work: () => Promise<Answer | Refusal>,
    { timeLimit = true } = {},
  ): Promise<Attempt<Answer>> {
    const milliseconds = this.settings.env.BELAY_CALL_TIMEOUT_SECONDS * 1000;
    let timer: NodeJS.Timeout | undefined;
    const overdue = new Promise<Refusal>((resolve) => {
      if (timeLimit) timer = setTimeout(() => resolve(timedOut(info.id)), milliseconds);
    });
    const traced = inSpan('call', { attributes: { callId: info.id } }, work);
    try {
      return { result: await Promise.race([traced, overdue]) };
    } catch (error) {
      this.log.error('A call failed', error, { callId: info.id });
      return { result: internalError(info.id), detail: describeError(error) };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Throws if the row cannot be written, and then the call must not be answered. */
  async record(
    call: CallContext,
    tool: string,
    { result, detail }: Attempt<unknown>,
  ): Promise<void> {
    const refusal = result instanceof Refusal ? result : undefined;
    // The command's own row says that it succeeded, which is not what the caller is told of a later fault.
    if (call.audited && detail === undefined && refusal?.reason !== 'timeout') return;
    const { info, principal, target } = call;
    const tried = { tool: call.tool ?? tool, target, detail: detail ?? call.detail };
    await this.audit.write(auditEntry(info, { ...tried, actor: actorOf(principal), refusal }));
  }

  onApplicationShutdown(): void {
    this.rpc.close();
  }
}
