import { Injectable } from '@nestjs/common';
import {
  createApp,
  deleteApp,
  type InputOf,
  nameTaken,
  newNameRefusal,
  Refusal,
  updateApp,
} from '#contracts';
import {
  decideBilling,
  decideDelete,
  decideUpdate,
  describeChanges,
  guardRefusal,
  isOnHold,
  permissionRefusal,
  type Scope,
  timingOf,
} from '#domain';
import { APPS, Apps, newId } from '#store';
import { GitCredentials, splitCredentials } from '../deploys/git-credentials.js';
import type { AppStream, Execution } from '../execution/execution.js';
import { type Answer, Command, type Prepared, PreparedCommand } from '../execution/handlers.js';
import { Places } from '../projects/places.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { TimelineRecorder } from '../timeline/timeline-recorder.js';

@Injectable()
export class AppCommands {
  constructor(
    private readonly apps: Apps,
    private readonly places: Places,
    private readonly runtimes: Runtimes,
    private readonly credentials: GitCredentials,
    private readonly timeline: TimelineRecorder,
  ) {}

  @PreparedCommand(createApp)
  async create(input: InputOf<typeof createApp>, scope: Scope): Prepared<typeof createApp> {
    const misleading = newNameRefusal(input.name);
    if (misleading) return misleading;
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
      const environment = await this.places.resolve(
        execution,
        input.environmentId,
        input.createEnvironment,
      );
      if (environment instanceof Refusal) return environment;
      const { id: environmentId, projectId } = environment;
      if (!(await this.apps.isNameFree(environmentId, name))) return nameTaken('an app');

      const stream = execution.open(APPS, appId);
      const place = { appId, organizationId, projectId, environmentId };
      execution.append(stream, [
        { type: 'app.created', ...place, name, runtime: adoption?.runtime ?? runtime },
      ]);
      this.credentials.keep(execution, stream, address);
      // So that whatever is done to it after this answer is a change in its timeline.
      execution.afterCommit.push(() => this.timeline.catchUp(stream.state));
      return (
        (await adoption?.complete(stream, execution)) ??
        (await this.declare(input.dependsOn, stream, execution)) ?? {
          id: appId,
          warning: adoption?.warning,
        }
      );
    };
  }

  @Command(updateApp)
  async update(
    { app: ref, billing, dependsOn, ...changes }: InputOf<typeof updateApp>,
    execution: Execution,
  ): Answer<typeof updateApp> {
    const locked = await execution.lockApp(ref);
    if (locked instanceof Refusal) return locked;
    const app = locked.stream.state;
    const { name = app.name } = changes;
    const misleading = newNameRefusal(name, app.name);
    if (misleading) return misleading;
    if (name !== app.name && !(await this.apps.isNameFree(app.environmentId, name))) {
      return nameTaken('an app');
    }

    // Of the runtime only its timing: a command may hold a secret.
    execution.addDetail(
      describeChanges(app, { ...changes, runtime: changes.runtime && timingOf(changes.runtime) }),
    );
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
    return (await this.declare(dependsOn, locked.stream, execution)) ?? { id: app.id };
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
    await this.runtimes.of(stream.state).letGo?.(stream.state, execution);
    const { events, outcome: job } = decideDelete(stream.state, request.jobId);
    execution.append(stream, events);
    return { job };
  }

  private async declare(
    dependsOn: string[] | undefined,
    stream: AppStream,
    execution: Execution,
  ): Promise<Refusal | undefined> {
    if (!dependsOn) return undefined;
    const appIds = new Set<string>();
    for (const ref of dependsOn) {
      const found = await this.apps.find(execution.scope, ref);
      if (found instanceof Refusal)
        return new Refusal('invalid-arguments', `dependsOn: ${ref}: ${found.message}`);
      if (found.app.id === stream.state.id)
        return new Refusal('invalid-arguments', 'dependsOn: an app cannot depend on itself.');
      appIds.add(found.app.id);
    }
    execution.addDetail(describeChanges(stream.state, { dependsOn: [...appIds] }));
    execution.append(stream, [{ type: 'app.updated', dependsOn: [...appIds] }]);
    return undefined;
  }
}
