import { Injectable } from '@nestjs/common';
import {
  createEnvironment,
  type EnvironmentToCreate,
  type InputOf,
  Name,
  newNameRefusal,
  Refusal,
} from '#contracts';
import { describeChanges } from '#domain';
import {
  type EnvironmentRow,
  type FoundEnvironment,
  newId,
  type ProjectRow,
  Projects,
} from '#store';
import type { Execution } from '../execution/execution.js';

const Settings = createEnvironment.input.omit({ projectId: true, name: true });

/** Makes projects and environments as part of a command, so that its refusal leaves neither. */
@Injectable()
export class Places {
  constructor(private readonly projects: Projects) {}

  /** The environment that something is to go in. Nobody can delete it until the command has ended. */
  async resolve(
    execution: Execution,
    ref: string,
    toCreate: EnvironmentToCreate | undefined,
  ): Promise<FoundEnvironment | Refusal> {
    const { scope, organizationId } = execution;
    if (!toCreate || !ref.includes('/')) return this.projects.findEnvironment(scope, ref, 'keep');
    const [projectName, name, ...rest] = ref.split('/').map((part) => Name.safeParse(part).data);
    if (!projectName || !name || rest.length > 0) {
      return new Refusal(
        'invalid-arguments',
        'A project and an environment each need a name of 1 to 63 characters, with no "/".',
      );
    }

    const isNew = await this.projects.isProjectNameFree(organizationId, projectName);
    const project = isNew
      ? (newNameRefusal(projectName) ?? this.addProject(execution, projectName))
      : await this.projects.find(scope, projectName, 'keep');
    if (project instanceof Refusal) return project;
    const path = `${projectName}/${name}`;
    if (!(await this.projects.isEnvironmentNameFree(project.id, name)))
      return this.projects.findEnvironment(scope, path, 'keep');
    const misleading = newNameRefusal(name);
    if (misleading) return misleading;

    execution.addDetail(`new ${isNew ? 'project and ' : ''}environment: ${path}`);
    const input = { projectId: project.id, name, ...Settings.parse(toCreate) };
    return { ...this.addEnvironment(execution, input), path };
  }

  addProject(execution: Execution, name: string): ProjectRow {
    const { organizationId, asked } = execution;
    const row = { id: newId('prj'), organizationId, name, createdAt: new Date(asked.at) };
    execution.write(() => this.projects.add(row));
    return row;
  }

  addEnvironment(execution: Execution, input: InputOf<typeof createEnvironment>): EnvironmentRow {
    const { organizationId, asked } = execution;
    const { projectId: _project, name: _name, ...settings } = input;
    const row = { ...input, id: newId('env'), organizationId, createdAt: new Date(asked.at) };
    execution.addDetail(describeChanges({ healthIncidents: false, openPlans: 1 }, settings));
    execution.write(() => this.projects.addEnvironment(row));
    return row;
  }
}
