import { Injectable } from '@nestjs/common';
import { type InputOf, Refusal, setBuildArguments } from '#contracts';
import { barred, decideSecretEdit } from '#domain';
import { prepareValues } from '../env/assignments.js';
import { EnvValues } from '../env/env-values.js';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { changeApp } from '../jobs/change-app.js';

@Injectable()
export class DeployCommands {
  constructor(private readonly values: EnvValues) {}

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
