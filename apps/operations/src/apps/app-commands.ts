import { Injectable } from '@nestjs/common';
import { createApp, deleteApp, type InputOf, nameTaken, Refusal, updateApp } from '#contracts';
import {
  decideBilling,
  decideDelete,
  decideUpdate,
  describeChanges,
  guardRefusal,
  isOnHold,
  permissionRefusal,
  type Scope,
} from '#domain';
import { APPS, Apps, newId, Projects } from '#store';
import { GitCredentials, splitCredentials } from '../deploys/git-credentials.js';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command, type Prepared, PreparedCommand } from '../execution/handlers.js';
import { Runtimes } from '../runtimes/runtimes.js';

@Injectable()
export class AppCommands {
  constructor(
    private readonly apps: Apps,
    private readonly projects: Projects,
    private readonly runtimes: Runtimes,
    private readonly credentials: GitCredentials,
  ) {}

  @PreparedCommand(createApp)
  async create(input: InputOf<typeof createApp>, scope: Scope): Prepared<typeof createApp> {
    const { name } = input;
    const { runtime, address } = splitCredentials(input.runtime);
    const { organizationId } = scope;
    const appId = newId('app');
    const host = this.runtimes.of({ runtime });
    const refusal = await host.admit(organizationId);
    if (refusal) return refusal;
    const adoption = await host.adopt?.({ id: appId, organizationId }, runtime);
    if (adoption instanceof Refusal) return adoption;

    return async (execution) => {
      const environment = await this.projects.findEnvironment(execution.scope, input.environmentId);
      if (environment instanceof Refusal) return environment;
      const { id: environmentId, projectId } = environment;
      if (!(await this.apps.isNameFree(environmentId, name))) return nameTaken('an app');

      const stream = execution.open(APPS, appId);
      const place = { appId, organizationId, projectId, environmentId };
      execution.append(stream, [
        { type: 'app.created', ...place, name, runtime: adoption?.runtime ?? runtime },
      ]);
      this.credentials.keep(execution, stream, address);
      return (await adoption?.complete(stream, execution)) ?? { id: appId };
    };
  }

  @Command(updateApp)
  async update(
    { app: ref, billing, ...changes }: InputOf<typeof updateApp>,
    execution: Execution,
  ): Answer<typeof updateApp> {
    const locked = await execution.lockApp(ref);
    if (locked instanceof Refusal) return locked;
    const app = locked.stream.state;
    const { name = app.name } = changes;
    if (name !== app.name && !(await this.apps.isNameFree(app.environmentId, name))) {
      return nameTaken('an app');
    }

    // Of the runtime only the safe switch's settings: a command may hold a secret.
    const { settleSeconds, deadlineSeconds } = changes.runtime ?? {};
    const safeSwitch = { settleSeconds, deadlineSeconds };
    execution.addDetail(describeChanges(app, { ...changes, runtime: safeSwitch }));
    const { runtime, address } = changes.runtime ? splitCredentials(changes.runtime) : {};
    const events = decideUpdate(app, { ...changes, runtime });
    if (events instanceof Refusal) return events;
    const billed =
      billing === undefined
        ? []
        : (permissionRefusal(execution.principal, 'billing') ?? decideBilling(app, billing));
    if (billed instanceof Refusal) return billed;
    execution.append(locked.stream, [...events, ...billed]);
    this.credentials.keep(execution, locked.stream, address);
    return { id: app.id };
  }

  @Command(deleteApp)
  async delete({ app }: InputOf<typeof deleteApp>, execution: Execution): Answer<typeof deleteApp> {
    const locked = await execution.lockApp(app);
    if (locked instanceof Refusal) return locked;
    const { stream, request } = locked;
    // Or its workload could be adopted again, without the guards.
    const guarded =
      request.protected || isOnHold(stream.state) || stream.state.env.locked.length > 0;
    const refusal = guarded && guardRefusal(execution.principal, 'delete a guarded app');
    if (refusal) return refusal;
    const { events, outcome: job } = decideDelete(stream.state, request.jobId);
    execution.append(stream, events);
    return { job };
  }
}
