import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { type Call, Caller, Refusal, timedOut } from '#contracts';
import { type Envelope, isServiceToken, PATTERN, type Reply } from '#rpc';
import { Settings } from '#settings';
import { describeError, Log } from '#telemetry';
import { CallerQueues } from './caller-queues.js';
import { type Executed, Executor } from './executor.js';
import { Handlers } from './handlers.js';

/** Fewer than the pool has connections, so that one caller cannot take them all. */
const CALLS_AT_ONCE = 3;

const NOT_A_CALLER = new Refusal(
  'permission',
  'The gateway can call only as a member, an agent or an alert source.',
);

@Controller()
export class RpcController {
  private readonly queues = new CallerQueues(CALLS_AT_ONCE);

  constructor(
    private readonly executor: Executor,
    private readonly handlers: Handlers,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  @MessagePattern(PATTERN)
  async receive(@Payload() { token, call, name, input }: Envelope): Promise<Reply> {
    if (!isServiceToken(this.settings, token)) {
      this.log.warn('Refused a message with the wrong service token');
      return { error: "BELAY_SERVICE_TOKEN differs from the gateway's", audited: false };
    }
    try {
      const { result, ...audit } = await this.inTurn(call, name, input);
      if (!(result instanceof Refusal)) return { answer: result, ...audit };
      const { reason, message, details } = result;
      return { refusal: { reason, message, details }, ...audit };
    } catch (error) {
      this.log.error('An operation failed', error, { operation: name, callId: call.id });
      return { error: describeError(error), audited: false };
    }
  }

  private async inTurn(call: Call, name: string, input: unknown): Promise<Executed> {
    const caller = Caller.parse(call.caller);
    // Belay itself may do anything, and leaves no audit row.
    if (caller.type === 'system') {
      this.log.warn('Refused a message that claims to be from Belay itself', { operation: name });
      return { result: NOT_A_CALLER, audited: false };
    }

    // A person's stop waits neither for their reads nor for their scripts.
    const who =
      caller.type === 'agent' ? caller.connectionId : (caller.keyId ?? JSON.stringify(caller));
    const isQuery = this.handlers.get(name).kind === 'query';
    const overdueAt = performance.now() + this.settings.env.BELAY_CALL_TIMEOUT_SECONDS * 1000;
    return this.queues.run(`${who} ${isQuery}`, async () =>
      // Nobody waits for its answer any longer, and a queue of such reads would only grow.
      isQuery && performance.now() > overdueAt
        ? { result: timedOut(call.id), audited: false }
        : this.executor.execute({ ...call, caller }, name, input),
    );
  }
}
