import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '#contracts';
import { may } from '#domain';
import { Models } from '#store';
import { Log } from '#telemetry';
import { type Agent, AgentAuth } from '../calls/agent-auth.js';
import { CallMetrics } from '../calls/call-metrics.js';
import { Calls } from '../calls/calls.js';
import { unavailable } from '../calls/refusals.js';
import { Guard } from '../guard/guard.js';
import type { AgentCall } from '../tools/tool.js';
import { Completions } from './completions.js';
import { UpstreamAborts } from './upstream-aborts.js';
import { sendRefusal } from './errors.js';

/** A conversation is sent whole each time, and may hold pictures. */
const MAX_REQUEST_BYTES = 8 * 1024 * 1024;

/** `/v1`, as OpenAI serves it. A Fastify plugin, because sign-in must come before the body. */
@Injectable()
export class ModelsEndpoint {
  constructor(
    private readonly agentAuth: AgentAuth,
    private readonly calls: Calls,
    private readonly guard: Guard,
    private readonly models: Models,
    private readonly completions: Completions,
    private readonly aborts: UpstreamAborts,
    private readonly metrics: CallMetrics,
    private readonly log: Log,
  ) {}

  readonly plugin = async (http: FastifyInstance): Promise<void> => {
    http.decorateRequest('agent', null);
    http.setErrorHandler((error: FastifyError, _request, reply) => this.failure(error, reply));
    http.addHook('onRequest', async (request, reply) => {
      const agent = await this.agentAuth.signIn(request, 'models');
      if (agent instanceof Refusal) return sendRefusal(reply, agent);
      return request.setDecorator('agent', agent);
    });
    http.get('/v1/models', (request, reply) =>
      this.answer('list_models', request, reply, (call) => this.list(call)),
    );
    http.post('/v1/chat/completions', { bodyLimit: MAX_REQUEST_BYTES }, (request, reply) =>
      this.answer('chat_completions', request, reply, (call) =>
        this.completions.create(call, request.body, this.aborts.for(reply.raw)),
      ),
    );
  };

  private async answer(
    name: string,
    request: FastifyRequest,
    reply: FastifyReply,
    work: (call: AgentCall) => Promise<object>,
  ): Promise<FastifyReply> {
    const { caller, principal } = request.getDecorator<Agent>('agent');
    const call = this.calls.begin(caller, principal);
    const result = await this.guard.modelCall(call, name, () => work(call));
    if (result instanceof Refusal) return sendRefusal(reply, result);
    // The second header keeps nginx from holding the events back.
    if (result instanceof Readable)
      reply.type('text/event-stream').header('x-accel-buffering', 'no');
    return reply.send(result);
  }

  /** As with tools, the list shows only what the caller may call. */
  private async list({ principal }: AgentCall): Promise<object> {
    const models = may(principal, 'models')
      ? await this.models.grantedTo(principal.connection)
      : [];
    const data = models.map(({ name, createdAt }) => ({
      id: name,
      object: 'model',
      created: Math.floor(createdAt.getTime() / 1000),
      owned_by: 'belay',
    }));
    return { object: 'list', data };
  }

  private failure(error: FastifyError, reply: FastifyReply): FastifyReply {
    const { statusCode = 500 } = error;
    if (statusCode < 500) {
      // Fixed words, because a parser's own message may quote the body.
      const message = `The body must be application/json, of ${MAX_REQUEST_BYTES} bytes at most.`;
      // Fastify would hang up, and a client that is still sending would never read the answer.
      reply.removeHeader('connection');
      return sendRefusal(reply, new Refusal('invalid-request', message), statusCode);
    }
    this.log.error('A call could not be recorded', error);
    this.metrics.unrecorded.inc();
    return sendRefusal(reply, unavailable());
  }
}
