import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  Action,
  ACTION_OPERATIONS,
  type ActionOperation,
  cancelDeployment,
  type InputOf,
  Refusal,
} from '#contracts';
import { briefOf, decideAction, decideCancel, findRepeat, requestOf } from '#domain';
import { Jobs, Releases } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command, Handlers } from '../execution/handlers.js';
import { changeApp } from './change-app.js';

type Accepted = Answer<ActionOperation>;

@Injectable()
export class JobCommands implements OnModuleInit {
  constructor(
    private readonly handlers: Handlers,
    private readonly jobs: Jobs,
    private readonly releases: Releases,
  ) {}

  onModuleInit(): void {
    for (const action of Action.options) {
      this.handlers.addCommand(ACTION_OPERATIONS[action], (input, execution) =>
        this.act(action, input, execution),
      );
    }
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

  private act(action: Action, input: InputOf<ActionOperation>, execution: Execution): Accepted {
    const { app: ref, note: _unmasked, ...options } = input;
    return changeApp(execution, ref, async (app, request) => {
      const release = await this.releases.wantedBy(app, { action, ...options });
      return decideAction(app, { ...options, ...request, action, release });
    });
  }
}
