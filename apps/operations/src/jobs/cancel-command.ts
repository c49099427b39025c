import { Injectable } from '@nestjs/common';
import { cancelDeployment, type InputOf, Refusal } from '#contracts';
import { briefOf, decideCancel, findRepeat, requestOf } from '#domain';
import { Jobs } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { changeApp } from './change-app.js';

@Injectable()
export class CancelCommand {
  constructor(private readonly jobs: Jobs) {}

  @Command(cancelDeployment)
  async cancel(
    { id }: InputOf<typeof cancelDeployment>,
    execution: Execution,
  ): Answer<typeof cancelDeployment> {
    execution.target = id;
    const job = await this.jobs.find(execution.scope, id);
    if (job instanceof Refusal) return job;

    return changeApp(execution, job.appId, (app, request) => {
      const repeated = findRepeat(app, request, requestOf('cancel', id));
      if (repeated) return { events: [], outcome: { ...repeated.acceptance, job: briefOf(job) } };
      return decideCancel(app, { ...request, jobId: id });
    });
  }
}
