import { z } from 'zod';
import { Billing } from '../billing/views.js';
import { Time } from '../fields.js';
import { Action } from '../jobs/actions.js';
import { JobView } from '../jobs/views.js';
import { PreviewExtension, PreviewFacts } from '../previews/views.js';
import { RuntimeConfig } from './runtime.js';
import { AppStatus, Health } from './status.js';

/** What an agent may know of an app. */
export const AppSummary = z
  .object({
    id: z.string(),
    name: z.string(),
    path: z.string(),
    projectId: z.string(),
    environmentId: z.string(),
    state: AppStatus,
    held: z.boolean(),
    protected: z.boolean(),
    health: Health,
    /** Its workload no longer exists. If one of that name comes back, it is the app's again. */
    gone: z.literal(true).optional(),
    /** Belay lacks the rights to change its workload. */
    readOnly: z.literal(true).optional(),
    version: z.string().nullable(),
    /** The image or the commit that the version stands for. */
    artifact: z.string().nullable(),
    preview: PreviewFacts.nullable(),
    envVersion: z.int(),
    hasEnv: z.boolean(),
    domains: z.array(z.string()),
    job: JobView.nullable(),
    billing: Billing.optional(),
  })
  .meta({ id: 'AppSummary' });
export type AppSummary = z.infer<typeof AppSummary>;

/** People also see how it runs; a command line may hold what an agent should not. */
export const AppView = AppSummary.extend({
  runtime: RuntimeConfig,
  /** For a process that still runs as it was started: the command that it runs, and the settings that have changed since. */
  outdated: z.object({ command: z.array(z.string()), settings: z.array(z.string()) }).optional(),
  /** The ids of the apps that a person has said it needs. */
  dependsOn: z.array(z.string()),
  /** The actions that make no sense for its kind of workload, such as stopping a DaemonSet. */
  unfitFor: z.array(Action).optional(),
  createdAt: Time,
  lastExtension: PreviewExtension.optional(),
}).meta({
  id: 'App',
});
export type AppView = z.infer<typeof AppView>;
