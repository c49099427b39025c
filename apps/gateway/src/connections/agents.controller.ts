import { Body, Controller, Get, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { AgentsStatus, agentsStatus, pauseAgents, resumeAgents } from '#contracts';
import { Organizations } from '#store';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';
import { Confirmation, Confirmations } from '../members/confirmations.js';

/** All of an organization's agents at once. */
@Controller('agents')
export class AgentsController {
  constructor(
    private readonly organizations: Organizations,
    private readonly confirmations: Confirmations,
  ) {}

  @Get('status')
  @Route(
    { name: 'get_agents_status', permission: 'read' },
    'Say whether all agents are paused',
    AgentsStatus,
  )
  async status(@Call() call: MemberCall): Answer<AgentsStatus> {
    return agentsStatus((await this.organizations.get(call.organizationId)).agentsPause);
  }

  @Post('pause')
  @Route(pauseAgents, "Refuse every agent's changes", AgentsStatus)
  pause(@Call() call: MemberCall): Answer<AgentsStatus> {
    return call.send(pauseAgents, {});
  }

  @Post('resume')
  @Route(
    resumeAgents,
    'Let agents make changes again, with your password or a new sign-in',
    AgentsStatus,
  )
  async resume(
    @Body({ schema: Confirmation }) body: Confirmation,
    @Req() request: FastifyRequest,
    @Call() call: MemberCall,
  ): Answer<AgentsStatus> {
    const refusal = await this.confirmations.check(call.principal.id, body, request);
    return refusal ?? call.send(resumeAgents, {});
  }
}
