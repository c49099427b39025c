import { Injectable } from '@nestjs/common';
import { cancelDeployment, type InputOf, Refusal, restartApp, startApp, stopApp } from '#contracts';
import { type Action, briefOf, decideAction, decideCancel, findRepeat, requestOf } from '#domain';
import { Jobs } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { changeApp } from './change-app.js';

type Input = InputOf<typeof stopApp>;
type Accepted = Answer<typeof stopApp>;

@Injectable()
export class JobCommands {
  constructor(private readonly jobs: Jobs) {}

  @Command(restartApp)
  restart(input: Input, execution: Execution): Accepted {
    return this.act('restart', input, execution);
  }

  @Command(stopApp)
  stop(input: Input, execution: Execution): Accepted {
    return this.act('stop', input, execution);
  }

  @Command(startApp)
  start(input: Input, execution: Execution): Accepted {
    return this.act('start', input, execution);
  }

  @Command(cancelDeployment)
  async cancel({ id }: InputOf<typeof cancelDeployment>, execution: Execution): Accepted {
    execution.target = id;
    const job = await this.jobs.find(execution.scope, id);
    if (job instanceof Refusal) return job;

    return changeApp(execution, job.appId, (app, request) => {
      const repeated = findRepeat(app, request, requestOf('cancel', id));
      if (repeated) return { events: [], outcome: { ...repeated.acceptance, job: briefOf(job) } };
      return decideCancel(app, { ...request, jobId: id });
    });
  }

  private act(action: Action, { hold, ...input }: Input, execution: Execution): Accepted {
    return changeApp(execution, input.app, (app, request) =>
      decideAction(app, { ...request, action, hold }),
    );
  }
}
