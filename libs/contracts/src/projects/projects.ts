import { z } from 'zod';
import { ById, Done, Id, Name, Time } from '../fields.js';
import { operation } from '../operation.js';

export const EnvironmentView = z
  .object({
    id: z.string(),
    projectId: z.string(),
    name: z.string(),
    protected: z.boolean(),
    healthIncidents: z.boolean(),
    openPlans: z.int(),
    createdAt: Time,
  })
  .meta({ id: 'Environment' });
export type EnvironmentView = z.infer<typeof EnvironmentView>;

export const ProjectView = z
  .object({
    id: z.string(),
    name: z.string(),
    environments: z.array(EnvironmentView),
    createdAt: Time,
  })
  .meta({ id: 'Project' });
export type ProjectView = z.infer<typeof ProjectView>;

export const EnvironmentSettings = z.strictObject({
  protected: z.boolean(),
  healthIncidents: z.boolean().describe('An app that goes down opens an incident'),
  openPlans: z.int().min(1).max(100).describe('How many plans may wait for a person at once'),
});
const { shape } = EnvironmentSettings;

/** For a command that puts something into an environment. */
export const EnvironmentToCreate = EnvironmentSettings.partial().describe(
  'If the environment is given as project/environment, create whichever of the two is missing, with these settings. A refusal creates neither',
);
export type EnvironmentToCreate = z.infer<typeof EnvironmentToCreate>;

export const createProject = operation({
  name: 'create_project',
  permission: 'configure',
  input: z.strictObject({ name: Name }),
  output: ProjectView,
});

export const updateProject = operation({
  name: 'update_project',
  permission: 'configure',
  input: z.strictObject({ id: Id, name: Name.optional() }),
  output: ProjectView,
});

export const deleteProject = operation({
  name: 'delete_project',
  permission: 'configure',
  input: ById,
  output: Done,
});

export const createEnvironment = operation({
  name: 'create_environment',
  permission: 'configure',
  input: z.strictObject({
    projectId: Id,
    name: Name,
    protected: shape.protected.default(false),
    healthIncidents: shape.healthIncidents.default(false),
    openPlans: shape.openPlans.default(1),
  }),
  output: EnvironmentView,
});

export const updateEnvironment = operation({
  name: 'update_environment',
  permission: 'configure',
  input: z.strictObject({ id: Id, name: Name.optional(), ...EnvironmentSettings.partial().shape }),
  output: EnvironmentView,
});

export const deleteEnvironment = operation({
  name: 'delete_environment',
  permission: 'configure',
  input: ById,
  output: Done,
});
