import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Refusal } from '#contracts';
import { Settings } from '#settings';
import { type Agent, AgentAuth } from '../calls/agent-auth.js';
import { bearerToken } from '../calls/bearer.js';
import { metadataAddressOf } from '../oauth/resource.js';
import { ALL_SCOPES } from '../oauth/scopes.js';
import { errorReply, type McpReply, refusalReply, SERVER_ERROR } from './reply.js';

const FOREIGN_ORIGIN = new Refusal(
  'foreign-origin',
  'This Origin is not in BELAY_MCP_ALLOWED_ORIGINS.',
);

/** All that is settled before a byte of the body is read. */
@Injectable()
export class McpAuth {
  constructor(
    private readonly settings: Settings,
    private readonly agentAuth: AgentAuth,
  ) {}

  isAllowed(origin: string): boolean {
    return this.settings.env.BELAY_MCP_ALLOWED_ORIGINS.includes(origin);
  }

  async admit(request: FastifyRequest): Promise<Agent | McpReply> {
    const { origin, 'content-type': contentType = '' } = request.headers;
    if (origin !== undefined && !this.isAllowed(origin)) return refusalReply(FOREIGN_ORIGIN);
    if (origin !== undefined && request.method === 'OPTIONS') return { status: 204 };

    const agent = await this.agentAuth.signIn(request, 'mcp');
    if (agent instanceof Refusal) {
      return agent.status === 401 ? this.challenge(request, agent) : refusalReply(agent);
    }
    if (request.method !== 'POST') {
      const message = 'Only POST is served: there is no stream and no session.';
      return { ...errorReply(405, { code: SERVER_ERROR, message }), headers: { allow: 'POST' } };
    }
    if (!/^application\/json\s*(;|$)/i.test(contentType)) {
      return errorReply(415, {
        code: SERVER_ERROR,
        message: 'Content-Type must be application/json.',
      });
    }
    return agent;
  }

  private challenge(request: FastifyRequest, refusal: Refusal): McpReply {
    const parameters = [
      ...(bearerToken(request) ? ['error="invalid_token"'] : []),
      `resource_metadata="${metadataAddressOf(request, this.settings.publicUrl)}"`,
      `scope="${ALL_SCOPES}"`,
    ];
    return refusalReply(refusal, { 'www-authenticate': `Bearer ${parameters.join(', ')}` });
  }
}
