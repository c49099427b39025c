import { Injectable } from '@nestjs/common';
import { deleteEnvironment, deleteProject, type InputOf, Refusal } from '#contracts';
import { count, guardRefusal } from '#domain';
import {
  AdoptionRules,
  AlertSources,
  Apps,
  Connections,
  type FoundEnvironment,
  MetricsSources,
  Plans,
  Projects,
} from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { PlanEndings } from '../plans/plan-endings.js';

const notEmpty = (message: string): Refusal => new Refusal('wrong-state', message);

/** Deletes an empty project or environment, and leaves nothing that names it. */
@Injectable()
export class DeleteCommands {
  constructor(
    private readonly projects: Projects,
    private readonly apps: Apps,
    private readonly rules: AdoptionRules,
    private readonly alertSources: AlertSources,
    private readonly metrics: MetricsSources,
    private readonly connections: Connections,
    private readonly plans: Plans,
    private readonly planEndings: PlanEndings,
  ) {}

  @Command(deleteProject)
  async deleteProject(
    { id: ref }: InputOf<typeof deleteProject>,
    execution: Execution,
  ): Answer<typeof deleteProject> {
    const project = await this.projects.find(execution.scope, ref, 'delete');
    if (project instanceof Refusal) return project;
    const { id, name, environments } = project;
    execution.target = id;
    execution.addDetail(`project: ${name}`);
    if (environments.length > 0) {
      const what = count(environments.length, 'environment');
      return notEmpty(`${name} still has ${what}. Only an empty project can be deleted.`);
    }
    await this.takeOutOfGrants(execution, 'projects', id);
    execution.write(() => this.projects.remove(id));
    return {};
  }

  @Command(deleteEnvironment)
  async deleteEnvironment(
    { id: ref }: InputOf<typeof deleteEnvironment>,
    execution: Execution,
  ): Answer<typeof deleteEnvironment> {
    const environment = await this.projects.findEnvironment(execution.scope, ref, 'delete');
    if (environment instanceof Refusal) return environment;
    execution.target = environment.id;
    execution.addDetail(`environment: ${environment.path}`);
    // Or it could be made again, unprotected.
    const loosening = environment.protected ? 'delete a protected environment' : undefined;
    const refusal =
      guardRefusal(execution.principal, loosening) ?? (await this.obstacle(environment));
    if (refusal) return refusal;

    await this.takeOutOfGrants(execution, 'environments', environment.id);
    // A plan can outlive its apps.
    const open = (await this.plans.openIn(environment)).map(({ id }) => id);
    await this.planEndings.endOpen(execution, open, { type: 'plan.dismissed' });
    execution.write(() => this.alertSources.forgetEnvironment(environment));
    execution.write(() => this.metrics.remove(environment));
    execution.write(() => this.projects.removeEnvironment(environment.id));
    return {};
  }

  private async obstacle(environment: FoundEnvironment): Promise<Refusal | undefined> {
    const { id: environmentId, organizationId, path } = environment;
    const { length } = await this.apps.namesIn(environmentId);
    if (length > 0) {
      return notEmpty(
        `${path} still has ${count(length, 'app')}. Only an empty environment can be deleted.`,
      );
    }
    const [rule] = (await this.rules.list({ organizationId, environmentId }, { limit: 1 })).items;
    if (rule) {
      return notEmpty(
        `${path} has an adoption rule for the namespace ${rule.namespace}. Delete the rule first.`,
      );
    }
    const sources = await this.alertSources.naming(environment);
    const source = sources.find(({ environments }) => environments.length === 1);
    return (
      source &&
      notEmpty(`The alert source "${source.name}" is for ${path} alone. Delete the source first.`)
    );
  }

  private async takeOutOfGrants(
    execution: Execution,
    kind: 'projects' | 'environments',
    id: string,
  ): Promise<void> {
    for (const connectionId of await this.connections.granted(execution.organizationId, kind, id)) {
      const stream = await execution.lockConnection(connectionId);
      if (stream instanceof Refusal) continue;
      const { grant } = stream.state;
      const rest = grant[kind].filter((each) => each !== id);
      execution.append(stream, [{ type: 'connection.updated', grant: { ...grant, [kind]: rest } }]);
    }
    execution.target = id;
  }
}
