import { Injectable } from '@nestjs/common';
import {
  createEnvironment,
  createProject,
  type InputOf,
  nameTaken,
  newNameRefusal,
  Refusal,
  updateEnvironment,
} from '#contracts';
import { describeChanges, guardRefusal } from '#domain';
import { environmentView, newId, Projects } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';

@Injectable()
export class ProjectCommands {
  constructor(private readonly projects: Projects) {}

  @Command(createProject)
  async createProject(
    { name }: InputOf<typeof createProject>,
    execution: Execution,
  ): Answer<typeof createProject> {
    const misleading = newNameRefusal(name);
    if (misleading) return misleading;
    const { organizationId, asked } = execution;
    if (!(await this.projects.isProjectNameFree(organizationId, name)))
      return nameTaken('a project');

    const id = newId('prj');
    const row = { id, organizationId, name, createdAt: new Date(asked.at) };
    execution.target = id;
    execution.write(() => this.projects.add(row));
    return { id, name, environments: [], createdAt: asked.at };
  }

  @Command(createEnvironment)
  async createEnvironment(
    input: InputOf<typeof createEnvironment>,
    execution: Execution,
  ): Answer<typeof createEnvironment> {
    const misleading = newNameRefusal(input.name);
    if (misleading) return misleading;
    const project = await this.projects.find(execution.scope, input.projectId);
    if (project instanceof Refusal) return project;
    if (!(await this.projects.isEnvironmentNameFree(project.id, input.name)))
      return nameTaken('an environment');

    const { organizationId, asked } = execution;
    const { projectId: _project, name: _name, ...settings } = input;
    const row = { ...input, id: newId('env'), organizationId, createdAt: new Date(asked.at) };
    execution.target = row.id;
    execution.addDetail(describeChanges({ healthIncidents: false, openPlans: 1 }, settings));
    execution.write(() => this.projects.addEnvironment(row));
    return environmentView(row);
  }

  @Command(updateEnvironment)
  async updateEnvironment(
    { id: ref, ...changes }: InputOf<typeof updateEnvironment>,
    execution: Execution,
  ): Answer<typeof updateEnvironment> {
    const found = await this.projects.findEnvironment(execution.scope, ref);
    if (found instanceof Refusal) return found;
    const { id, projectId } = found;
    execution.target = id;
    execution.addDetail(describeChanges(found, changes));
    if (found.protected && changes.protected === false) {
      const refusal = guardRefusal(execution.principal, 'unprotect an environment');
      if (refusal) return refusal;
    }
    const { name = found.name } = changes;
    const misleading = newNameRefusal(name, found.name);
    if (misleading) return misleading;
    if (name !== found.name && !(await this.projects.isEnvironmentNameFree(projectId, name))) {
      return nameTaken('an environment');
    }

    // Only if it differs from what was checked above, or it could undo a protection made meanwhile.
    const protection = changes.protected === found.protected ? undefined : changes.protected;
    const row = { ...changes, id, protected: protection };
    execution.write(() => this.projects.updateEnvironment(id, row));
    return environmentView({ ...found, ...changes });
  }
}
