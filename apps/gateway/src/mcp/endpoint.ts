import { Injectable } from '@nestjs/common';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { MAX_BODY_BYTES } from '#service';
import { Log } from '#telemetry';
import type { Agent } from '../calls/agent-auth.js';
import { CallMetrics } from '../calls/call-metrics.js';
import { describeIssues, unavailable } from '../calls/refusals.js';
import { narrowed, Narrowing } from '../tools/catalog.js';
import { McpAuth } from './mcp-auth.js';
import { McpHandler } from './mcp-handler.js';
import {
  errorReply,
  INVALID_REQUEST,
  type McpReply,
  PARSE_ERROR,
  refusalReply,
  SERVER_ERROR,
} from './reply.js';

/** All that the SDK is shown of a request's headers. The key is not among them. */
const PROTOCOL_HEADERS = [
  'accept',
  'content-type',
  'mcp-protocol-version',
  'mcp-method',
  'mcp-name',
];

/** `/mcp`. A Fastify plugin rather than a controller, because sign-in must come before the body. */
@Injectable()
export class McpEndpoint {
  constructor(
    private readonly auth: McpAuth,
    private readonly handler: McpHandler,
    private readonly metrics: CallMetrics,
    private readonly log: Log,
  ) {}

  readonly plugin = async (http: FastifyInstance): Promise<void> => {
    http.decorateRequest('agent', null);
    http.setErrorHandler((error: FastifyError, _request, reply) =>
      send(reply, this.failure(error)),
    );
    http.all('/mcp', {
      onRequest: async (request, reply) => {
        this.allowOrigin(request, reply);
        const admitted = await this.auth.admit(request);
        if ('status' in admitted) return send(reply, admitted);
        return request.setDecorator('agent', admitted);
      },
      handler: async (request, reply) => send(reply, await this.answer(request)),
    });
  };

  private async answer(request: FastifyRequest): Promise<McpReply> {
    const { data: narrowing, error } = Narrowing.safeParse(request.query);
    if (error) {
      return errorReply(400, {
        code: INVALID_REQUEST,
        message: `In the address, ${describeIssues(error.issues)}`,
      });
    }
    const headers = new Headers();
    for (const name of PROTOCOL_HEADERS) {
      const value = request.headers[name];
      if (value !== undefined) headers.set(name, String(value));
    }
    const agent = request.getDecorator<Agent>('agent');
    return this.handler.answer({
      ...agent,
      headers,
      body: request.body,
      tools: narrowed(narrowing),
    });
  }

  private allowOrigin({ headers: { origin } }: FastifyRequest, reply: FastifyReply): void {
    if (origin === undefined || !this.auth.isAllowed(origin)) return;
    reply.headers({
      'access-control-allow-origin': origin,
      'access-control-allow-headers': ['authorization', ...PROTOCOL_HEADERS].join(', '),
      'access-control-expose-headers': 'retry-after, www-authenticate',
      vary: 'origin',
    });
  }

  private failure(error: FastifyError): McpReply {
    if (error.statusCode === 413) {
      return errorReply(413, {
        code: SERVER_ERROR,
        message: `The body is over ${MAX_BODY_BYTES} bytes.`,
      });
    }
    if (error.statusCode && error.statusCode < 500) {
      return errorReply(error.statusCode, {
        code: PARSE_ERROR,
        message: 'The body is not valid JSON.',
      });
    }
    this.log.error('A call could not be recorded', error);
    this.metrics.unrecorded.inc();
    return refusalReply(unavailable());
  }
}

function send(reply: FastifyReply, { status, headers = {}, body }: McpReply): FastifyReply {
  reply.code(status).headers(headers);
  return body === undefined ? reply.send() : reply.type('application/json').send(Buffer.from(body));
}
