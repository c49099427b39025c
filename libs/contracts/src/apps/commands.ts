import { z } from 'zod';
import { BillingChanges } from '../billing/commands.js';
import { Id, line, Name } from '../fields.js';
import { JobBrief } from '../jobs/views.js';
import { operation } from '../operation.js';
import { EnvironmentToCreate } from '../projects/projects.js';
import { RuntimeConfig } from './runtime.js';

export const AppRef = line(200).describe('Id, path (project/environment/app) or unique name');

export const DependsOn = z
  .array(AppRef)
  .max(50)
  .describe(
    'Apps that it needs, beside those that its settings name. Each by id, path or unique name',
  );

export const createApp = operation({
  name: 'create_app',
  permission: 'configure',
  input: z.strictObject({
    environmentId: Id,
    createEnvironment: EnvironmentToCreate.optional(),
    name: Name,
    runtime: RuntimeConfig,
    dependsOn: DependsOn.optional(),
  }),
  output: z.object({ id: z.string(), warning: z.string().optional() }),
});

export const updateApp = operation({
  name: 'update_app',
  permission: 'configure',
  input: z.strictObject({
    app: AppRef,
    name: Name.optional(),
    runtime: RuntimeConfig.optional(),
    domains: z.array(z.hostname().toLowerCase()).max(100).optional(),
    dependsOn: DependsOn.optional(),
    billing: BillingChanges.nullable().optional().describe('For owners. Null takes it off'),
  }),
  output: z.object({ id: z.string() }),
});

export const deleteApp = operation({
  name: 'delete_app',
  permission: 'configure',
  input: z.strictObject({ app: AppRef }),
  output: z.object({ job: JobBrief }),
});
