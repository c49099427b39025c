import { Injectable } from '@nestjs/common';
import { agentsStatus, pauseAgents, resumeAgents } from '#contracts';
import { actorName } from '#domain';
import { Organizations } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';

/** Asking for what already holds is no error: two people may reach for the switch at once. */
@Injectable()
export class PauseCommands {
  constructor(private readonly organizations: Organizations) {}

  @Command(pauseAgents)
  async pause(_input: object, execution: Execution): Answer<typeof pauseAgents> {
    const { organizationId, memberId: id, asked } = execution;
    const { agentsPause: earlier } = await this.organizations.get(organizationId);
    const pause = earlier ?? { by: { id, name: actorName(asked.actor) }, at: asked.at };
    execution.write(() => this.organizations.setAgentsPause(organizationId, pause));
    return agentsStatus(pause);
  }

  @Command(resumeAgents)
  resume(_input: object, execution: Execution): Answer<typeof resumeAgents> {
    execution.write(() => this.organizations.setAgentsPause(execution.organizationId, null));
    return Promise.resolve(agentsStatus(null));
  }
}
