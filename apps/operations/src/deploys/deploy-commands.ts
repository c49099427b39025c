import { Injectable } from '@nestjs/common';
import { deployApp, type InputOf, Refusal, rollbackApp, setBuildArguments } from '#contracts';
import { barred, decideDeploy, decideRollback, decideSecretEdit } from '#domain';
import { Releases } from '#store';
import { prepareValues } from '../env/assignments.js';
import { EnvValues } from '../env/env-values.js';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { changeApp } from '../jobs/change-app.js';

@Injectable()
export class DeployCommands {
  constructor(
    private readonly releases: Releases,
    private readonly values: EnvValues,
  ) {}

  @Command(deployApp)
  deploy(
    { version, ...input }: InputOf<typeof deployApp>,
    execution: Execution,
  ): Answer<typeof deployApp> {
    return changeApp(execution, input.app, (app, request) =>
      decideDeploy(app, { ...request, version }),
    );
  }

  @Command(rollbackApp)
  rollBack(
    { toJob, ...input }: InputOf<typeof rollbackApp>,
    execution: Execution,
  ): Answer<typeof rollbackApp> {
    return changeApp(execution, input.app, async (app, request) => {
      const release = await this.releases.toReturnTo(app, toJob);
      return decideRollback(app, { ...request, toJob, release });
    });
  }

  @Command(setBuildArguments)
  setArguments(
    input: InputOf<typeof setBuildArguments>,
    execution: Execution,
  ): Answer<typeof setBuildArguments> {
    const { values, set } = prepareValues(input.set);
    return changeApp(execution, input.app, (app, request) => {
      const changes =
        barred(app, request) ??
        decideSecretEdit(app.build.arguments, { set, remove: input.remove });
      if (changes instanceof Refusal) return changes;
      execution.write(() => this.values.storeBeside(app, values));
      return { events: [{ type: 'build.configured', arguments: changes }], outcome: {} };
    });
  }
}
