import { Injectable } from '@nestjs/common';
import { type InputOf, Refusal, timeOf, undoAgentChanges } from '#contracts';
import { decideAgentUndo, type Scope } from '#domain';
import { Apps, EnvChanges, Jobs, Releases } from '#store';
import { type Prepared, PreparedCommand } from '../execution/handlers.js';
import { changeApp } from '../jobs/change-app.js';
import { Preparations } from '../repairs/preparations.js';

@Injectable()
export class UndoCommand {
  constructor(
    private readonly apps: Apps,
    private readonly envChanges: EnvChanges,
    private readonly jobs: Jobs,
    private readonly releases: Releases,
    private readonly preparations: Preparations,
  ) {}

  @PreparedCommand(undoAgentChanges)
  async undo(
    { app: ref, connection, since, dryRun }: InputOf<typeof undoAgentChanges>,
    scope: Scope,
  ): Prepared<typeof undoAgentChanges> {
    const found = await this.apps.find(scope, ref);
    if (found instanceof Refusal) return found;
    const pause = await this.preparations.pause(found.app);
    const time = timeOf(since, Date.now());

    return async (execution) => {
      const agent = await execution.lockConnection(connection);
      if (agent instanceof Refusal) return agent;
      execution.addDetail(`${agent.state.name} since ${time.toISOString()}`);
      if (dryRun) execution.addDetail('dry run');
      return changeApp(execution, found.app.id, async (app, request) => {
        const decision = decideAgentUndo(app, {
          ...request,
          pause,
          connection,
          history: await this.envChanges.history(app, time),
          jobs: await this.jobs.since(app, time),
          earlierRelease: await this.releases.before(app, time),
        });
        if (decision instanceof Refusal || !dryRun) return decision;
        return { events: [], outcome: { ...decision.outcome, job: undefined } };
      });
    };
  }
}
