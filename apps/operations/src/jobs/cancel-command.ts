import { Injectable } from '@nestjs/common';
import { cancelDeployment, type InputOf, Refusal } from '#contracts';
import { briefOf, decideCancel, findRepeat, requestOf, type Scope } from '#domain';
import { Apps, Jobs } from '#store';
import { type Prepared, PreparedCommand } from '../execution/handlers.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { changeApp } from './change-app.js';

@Injectable()
export class CancelCommand {
  constructor(
    private readonly jobs: Jobs,
    private readonly apps: Apps,
    private readonly runtimes: Runtimes,
  ) {}

  @PreparedCommand(cancelDeployment)
  async cancel(
    { id }: InputOf<typeof cancelDeployment>,
    scope: Scope,
  ): Prepared<typeof cancelDeployment> {
    const job = await this.jobs.find(scope, id);
    const held =
      !(job instanceof Refusal) &&
      scope.grant !== undefined &&
      (await this.isHeld(job.appId, scope));

    return async (execution) => {
      execution.target = id;
      if (job instanceof Refusal) return job;
      return changeApp(execution, job.appId, (app, request) => {
        const repeated = findRepeat(app, request, requestOf('cancel', id));
        if (repeated) return { events: [], outcome: { ...repeated.acceptance, job: briefOf(job) } };
        return decideCancel(app, { ...request, jobId: id, held });
      });
    };
  }

  private async isHeld(appId: string, scope: Scope): Promise<boolean | undefined> {
    const found = await this.apps.find(scope, appId);
    return (
      !(found instanceof Refusal) && (await this.runtimes.of(found.app).observe(found.app)).held
    );
  }
}
