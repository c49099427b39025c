import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/client';
import { z } from 'zod';
import { blockedPort } from '../api.js';
import type { Credential } from '../profiles/credential.js';

const SERVER_ERROR = -32_000;

/** How Belay turns a whole request away, before it knows the request's id. */
const TurnedAway = z.object({
  id: z.null(),
  error: z.object({ code: z.number(), message: z.string(), data: z.looseObject({}).optional() }),
});
const Answered = z.looseObject({
  id: z.union([z.string(), z.number()]),
  result: z.looseObject({ protocolVersion: z.string().optional() }).optional(),
});

/** Posts each message to `/mcp` as it is, so that it serves whichever revision the client speaks. */
export class Forwarder {
  private negotiated?: string;

  constructor(
    private readonly credential: Credential,
    private readonly query = '',
  ) {}

  /** Every request gets an answer, and nothing else does. */
  async forward(message: JSONRPCMessage): Promise<JSONRPCMessage | undefined> {
    let blocked: string | undefined;
    const response = await this.post(message).catch((error: unknown) => {
      blocked = blockedPort(this.credential.url, error);
      return undefined;
    });
    const body: unknown = await response?.json().catch(() => undefined);
    if (!isJSONRPCRequest(message)) return undefined;

    const { data: answered } = Answered.safeParse(body);
    if (answered) {
      this.negotiated = answered.result?.protocolVersion ?? this.negotiated;
      return body as JSONRPCMessage;
    }
    const { error } = TurnedAway.safeParse(body).data ?? {};
    if (error) {
      const words =
        response?.status === 401 ? `${error.message} ${this.credential.remedy}` : error.message;
      return failure(message, error.code, {
        code: 'refused',
        retry: 'never',
        ...error.data,
        message: words,
      });
    }
    if (blocked) {
      const words = `Belay cannot be called at ${this.credential.url}: ${blocked}.`;
      return failure(message, SERVER_ERROR, { code: 'failed', retry: 'never', message: words });
    }
    const words = `Belay does not answer at ${this.credential.url}. A change may have been made all the same: read the status before you try again.`;
    return failure(message, SERVER_ERROR, { code: 'failed', retry: 'later', message: words });
  }

  /** A 401 means that nothing ran, so that alone is sent again. */
  private async post(message: JSONRPCMessage): Promise<Response> {
    const token = this.credential.token();
    const response = await this.postWith(token, message);
    if (response.status !== 401) return response;
    // If it cannot be renewed, the 401 that follows says so.
    await this.credential.renew(token).catch(() => undefined);
    const renewed = this.credential.token();
    return renewed === token ? response : this.postWith(renewed, message);
  }

  private postWith(token: string, message: JSONRPCMessage): Promise<Response> {
    const headers = new Headers({
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    });
    const revision = revisionIn(message) ?? this.negotiated;
    if (revision) headers.set('mcp-protocol-version', revision);
    if ('method' in message) {
      headers.set('mcp-method', message.method);
      if (typeof message.params?.name === 'string')
        headers.set('mcp-name', encodeURI(message.params.name));
    }
    return fetch(`${this.credential.url}/mcp${this.query}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(message),
    });
  }
}

/** From 2026-07-28 on, each message names its revision. */
function revisionIn(message: JSONRPCMessage): string | undefined {
  const meta: Record<string, unknown> | undefined =
    'params' in message ? message.params?._meta : undefined;
  return z.string().safeParse(meta?.[PROTOCOL_VERSION_META_KEY]).data;
}

/** A model sees a tool's result, and seldom a protocol error. */
function failure(
  request: JSONRPCRequest,
  code: number,
  refusal: { message: string; code: string; retry: string },
): JSONRPCMessage {
  const { id, jsonrpc, method } = request;
  if (method !== 'tools/call') return { jsonrpc, id, error: { code, message: refusal.message } };
  const result = {
    isError: true,
    content: [{ type: 'text', text: refusal.message }],
    structuredContent: refusal,
  };
  return {
    jsonrpc,
    id,
    result: revisionIn(request) ? { ...result, resultType: 'complete' } : result,
  };
}
