import { isJSONRPCNotification, isJSONRPCRequest } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';
import { may } from '#domain';
import type { Agent } from '../calls/agent-auth.js';
import { Calls } from '../calls/calls.js';
import { type Limiter, Limiters } from '../calls/limiters.js';
import { Guard, type ToolCall, type ToolResult } from '../guard/guard.js';
import type { Tool } from '../tools/tool.js';
import {
  acceptRefusal,
  BATCH_REVISION,
  field,
  hasEnvelope,
  isTooDeep,
  isToolCall,
  MAX_DEPTH,
  revisionRefusal,
} from './message.js';
import { answerPlainCall, isPlainCall } from './plain-call.js';
import { Protocol } from './protocol.js';
import { errorReply, INVALID_REQUEST, type McpReply, refusalReply, retryAfter } from './reply.js';

const MAX_BATCH = 20;
const OTHER_REQUESTS_PER_MINUTE = 6000;

export interface McpRequest extends Agent {
  headers: Headers;
  body: unknown;
  tools: ReadonlyMap<string, Tool>;
}

const invalid = (message: string): McpReply => errorReply(400, { code: INVALID_REQUEST, message });

/** Answers one POST of a signed-in agent. Throws only if an audit row could not be written. */
@Injectable()
export class McpHandler {
  private readonly otherRequests: Limiter;

  constructor(
    private readonly protocol: Protocol,
    private readonly guard: Guard,
    private readonly calls: Calls,
    limiters: Limiters,
  ) {
    this.otherRequests = limiters.create('mcp-other', OTHER_REQUESTS_PER_MINUTE, 60);
  }

  async answer(request: McpRequest): Promise<McpReply> {
    const { body, headers } = request;
    const unserved = revisionRefusal(headers.get('mcp-protocol-version') ?? undefined, body);
    if (unserved) {
      const name = isToolCall(body) ? field(field(body, 'params'), 'name') : 'mcp';
      const result = new Refusal('unsupported-revision', 'The revision is not served.');
      await this.guard.record({ ...this.toolCall(request, body), name }, { result });
      return unserved;
    }

    const messages: unknown[] = Array.isArray(body) ? body : [body];
    const malformed = isTooDeep(body)
      ? invalid(`The body is nested more than ${MAX_DEPTH} deep.`)
      : Array.isArray(body) && batchRefusal(headers, body);
    if (malformed) {
      await this.recordMalformed(request, messages);
      return malformed;
    }
    const tooMany = !messages.some(isToolCall) && (await this.throttle(request));
    return tooMany || (Array.isArray(body) ? this.batch(request, messages) : this.single(request));
  }

  private async single(request: McpRequest): Promise<McpReply> {
    let guarded: Promise<ToolResult> | undefined;
    const call = (): Promise<ToolResult> =>
      (guarded = this.guard.one(this.toolCall(request, request.body)));
    const reply = await this.serve(request, request.body, call);
    if (guarded) return withStatusOf([await guarded], reply);
    await this.recordMalformed(request, [request.body]);
    return reply;
  }

  /** The SDK sees one message at a time: it would run a batch's calls side by side. */
  private async batch(request: McpRequest, messages: unknown[]): Promise<McpReply> {
    const requests = messages.filter((message) => isJSONRPCRequest(message));
    const calls = requests.filter(isToolCall);
    await this.recordMalformed(
      request,
      messages.filter((message) => !isJSONRPCRequest(message)),
    );
    const results = await this.guard.batch(calls.map((message) => this.toolCall(request, message)));

    const bodies: (string | undefined)[] = [];
    for (const message of requests) {
      const result = results[calls.indexOf(message)];
      const reply = await this.serve(request, message, () =>
        result ? Promise.resolve(result) : Promise.reject(new Error('Not a tool call')),
      );
      bodies.push(reply.body);
    }
    return bodies.length === 0
      ? { status: 202 }
      : withStatusOf(results, { status: 200, body: `[${bodies.join(',')}]` });
  }

  private async serve(
    { headers, tools, principal }: McpRequest,
    message: unknown,
    call: () => Promise<ToolResult>,
  ): Promise<McpReply> {
    if (isPlainCall(headers, message, tools))
      return answerPlainCall(headers, message, await call());
    const list = (): Tool[] =>
      [...tools.values()].filter(({ permission }) => may(principal, permission));
    return this.protocol.serve(headers, message, { list, call });
  }

  /** Handshakes, pings and lists spend no tool budget, and have a far looser limit of their own. */
  private async throttle({ principal }: McpRequest): Promise<McpReply | undefined> {
    const retryAfterSeconds = await this.otherRequests.count(principal.connection.id);
    if (retryAfterSeconds === 0) return undefined;
    const message = `Too fast: over ${OTHER_REQUESTS_PER_MINUTE} requests a minute that call no tool.`;
    return refusalReply(new Refusal('rate-limit', message, { retryAfterSeconds }));
  }

  /** A tool call that the protocol turned away has its row too. Of an overlong batch, the first few. */
  private async recordMalformed(request: McpRequest, messages: unknown[]): Promise<void> {
    const result = new Refusal('invalid-request', 'The request is not valid MCP.');
    const calls = messages.filter(isToolCall).slice(0, MAX_BATCH + 1);
    await Promise.all(
      calls.map((message) => this.guard.record(this.toolCall(request, message), { result })),
    );
  }

  private toolCall({ caller, principal, tools }: McpRequest, message: unknown): ToolCall {
    const params = field(message, 'params');
    return {
      context: this.calls.begin(caller, principal),
      name: field(params, 'name'),
      args: field(params, 'arguments'),
      tools,
    };
  }
}

/** Everything that could make the SDK turn away one message after the others have run. */
function batchRefusal(headers: Headers, messages: unknown[]): McpReply | undefined {
  if ((headers.get('mcp-protocol-version') ?? BATCH_REVISION) !== BATCH_REVISION) {
    return invalid(`Only revision ${BATCH_REVISION} has batches.`);
  }
  const unacceptable = acceptRefusal(headers);
  if (unacceptable) return unacceptable;
  if (messages.length === 0 || messages.length > MAX_BATCH)
    return invalid(`A batch holds 1 to ${MAX_BATCH} messages.`);
  if (!messages.every(isBatchable)) {
    return invalid(
      `A batch holds only requests and notifications of revision ${BATCH_REVISION}, and no initialize.`,
    );
  }
  const ids = messages.filter((message) => isJSONRPCRequest(message)).map(({ id }) => id);
  return new Set(ids).size < ids.length
    ? invalid('Two requests in the batch have the same id.')
    : undefined;
}

function isBatchable(message: unknown): boolean {
  if (!isJSONRPCRequest(message) && !isJSONRPCNotification(message)) return false;
  return message.method !== 'initialize' && !hasEnvelope(message);
}

function withStatusOf(results: ToolResult[], reply: McpReply): McpReply {
  const limited = results.find(
    (result) => result instanceof Refusal && result.reason === 'rate-limit',
  );
  return limited instanceof Refusal
    ? { ...reply, status: 429, headers: retryAfter(limited) }
    : reply;
}
