import { Injectable } from '@nestjs/common';
import {
  createEnvironment,
  createProject,
  type InputOf,
  nameTaken,
  newNameRefusal,
  Refusal,
  updateEnvironment,
  updateProject,
} from '#contracts';
import { describeChanges, guardRefusal } from '#domain';
import { environmentView, Projects } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { Places } from './places.js';

@Injectable()
export class ProjectCommands {
  constructor(
    private readonly projects: Projects,
    private readonly places: Places,
  ) {}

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

    const { id } = this.places.addProject(execution, name);
    execution.target = id;
    return { id, name, environments: [], createdAt: asked.at };
  }

  @Command(updateProject)
  async updateProject(
    { id: ref, ...changes }: InputOf<typeof updateProject>,
    execution: Execution,
  ): Answer<typeof updateProject> {
    const project = await this.projects.find(execution.scope, ref);
    if (project instanceof Refusal) return project;
    execution.target = project.id;
    execution.addDetail(describeChanges(project, changes));
    const { name = project.name } = changes;
    if (name === project.name) return project;
    const misleading = newNameRefusal(name, project.name);
    if (misleading) return misleading;
    if (!(await this.projects.isProjectNameFree(execution.organizationId, name)))
      return nameTaken('a project');
    execution.write(() => this.projects.rename(project.id, name));
    return { ...project, name };
  }

  @Command(createEnvironment)
  async createEnvironment(
    input: InputOf<typeof createEnvironment>,
    execution: Execution,
  ): Answer<typeof createEnvironment> {
    const misleading = newNameRefusal(input.name);
    if (misleading) return misleading;
    const project = await this.projects.find(execution.scope, input.projectId, 'keep');
    if (project instanceof Refusal) return project;
    if (!(await this.projects.isEnvironmentNameFree(project.id, input.name)))
      return nameTaken('an environment');

    const row = this.places.addEnvironment(execution, { ...input, projectId: project.id });
    execution.target = row.id;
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
