import { Body, Controller, Get, Ip, Post } from '@nestjs/common';
import { AgentsStatus, agentsStatus, pauseAgents, resumeAgents } from '#contracts';
import { Organizations } from '#store';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';
import { Confirmation, Passwords } from '../members/passwords.js';

/** All of an organization's agents at once. */
@Controller('agents')
export class AgentsController {
  constructor(
    private readonly organizations: Organizations,
    private readonly passwords: Passwords,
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
  @Route(resumeAgents, 'Let agents make changes again, with your password', AgentsStatus)
  async resume(
    @Body({ schema: Confirmation }) { password }: Confirmation,
    @Ip() address: string,
    @Call() call: MemberCall,
  ): Answer<AgentsStatus> {
    const refusal = await this.passwords.confirm(call.principal.id, password, address);
    return refusal ?? call.send(resumeAgents, {});
  }
}
