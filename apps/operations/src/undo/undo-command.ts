import { Injectable } from '@nestjs/common';
import { type InputOf, Refusal, timeOf, undoAgentChanges } from '#contracts';
import { type App, decideAgentUndo, type JobsSince, openJob, type Scope } from '#domain';
import { Apps, EnvChanges, Jobs, Releases } from '#store';
import { type Prepared, PreparedCommand } from '../execution/handlers.js';
import { changeApp } from '../jobs/change-app.js';
import { Preparations } from '../repairs/preparations.js';
import { UndoDrafts } from './undo-drafts.js';

@Injectable()
export class UndoCommand {
  constructor(
    private readonly apps: Apps,
    private readonly envChanges: EnvChanges,
    private readonly jobs: Jobs,
    private readonly releases: Releases,
    private readonly preparations: Preparations,
    private readonly drafts: UndoDrafts,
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
    const jobsOf = async (app: App): Promise<JobsSince> => ({
      connection,
      jobs: await this.jobs.since(app, time),
      earlierRelease: await this.releases.before(app, time),
    });
    const repairs = await this.drafts.of(found.app, await jobsOf(found.app), scope);

    return async (execution) => {
      const agent = await execution.lockConnection(connection);
      if (agent instanceof Refusal) return agent;
      execution.addDetail(`${agent.state.name} since ${time.toISOString()}`);
      if (dryRun) execution.addDetail('dry run');
      return changeApp(execution, found.app.id, async (app, request) => {
        const { job: drafted } = found.app;
        if (!openJob(app) && (app.job?.id !== drafted?.id || app.job?.status !== drafted?.status))
          return new Refusal('busy', 'A job has run just now.', { retryAfterSeconds: 1 });
        const decision = decideAgentUndo(app, {
          ...request,
          ...(await jobsOf(app)),
          pause,
          repairs,
          history: await this.envChanges.history(app, time),
        });
        if (decision instanceof Refusal) return decision;
        if (dryRun) return { events: [], outcome: { ...decision.outcome, job: undefined } };
        if (repairs?.keep) execution.write(repairs.keep);
        return decision;
      });
    };
  }
}
