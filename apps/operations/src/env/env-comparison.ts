import { Injectable } from '@nestjs/common';
import { checkEnvVars, compareEnvVars, type InputOf, Refusal } from '#contracts';
import { envProblems, type Scope } from '#domain';
import { Apps } from '#store';
import { type Answer, Query } from '../execution/handlers.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { prepareValues } from './assignments.js';
import { EnvValues } from './env-values.js';

@Injectable()
export class EnvComparison {
  constructor(
    private readonly apps: Apps,
    private readonly runtimes: Runtimes,
    private readonly values: EnvValues,
  ) {}

  @Query(compareEnvVars)
  async compare(
    { app: ref, set }: InputOf<typeof compareEnvVars>,
    scope: Scope,
  ): Answer<typeof compareEnvVars> {
    const found = await this.apps.find(scope, ref);
    if (found instanceof Refusal) return found;
    const stored = await this.values.open(found.app, found.app.env.variables);
    return Object.fromEntries(
      set.map(({ name, value }) => {
        if (!Object.hasOwn(stored, name)) return [name, 'added'];
        return [name, stored[name] === value ? 'unchanged' : 'changed'];
      }),
    );
  }

  @Query(checkEnvVars)
  async check(
    { app: ref, set }: InputOf<typeof checkEnvVars>,
    scope: Scope,
  ): Answer<typeof checkEnvVars> {
    const found = await this.apps.find(scope, ref);
    if (found instanceof Refusal) return found;
    const pause = await this.runtimes.of(found.app).describePause?.(found.app);
    return envProblems(found.app, { set: prepareValues(set).set, pause });
  }
}
