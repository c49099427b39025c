import { z } from 'zod';
import { KubernetesName } from '../apps/runtime.js';
import { Done, Id, line } from '../fields.js';
import { operation } from '../operation.js';

export const WorkloadView = z
  .object({
    cluster: z.string(),
    namespace: z.string(),
    /** As an app's runtime names it: `deployment/web`. */
    workload: z.string(),
    name: z.string(),
    containers: z.array(z.string()),
    image: z.string(),
    replicas: z.int(),
    /** The app that has adopted it. */
    appId: z.string().nullable(),
  })
  .meta({ id: 'Workload' });
export type WorkloadView = z.infer<typeof WorkloadView>;

export const listClusters = operation({
  name: 'list_clusters',
  permission: 'configure',
  input: z.strictObject({}),
  output: z.object({
    items: z.array(z.object({ name: z.string(), default: z.boolean() })),
    next: z.null(),
  }),
});

export const listWorkloads = operation({
  name: 'list_workloads',
  permission: 'configure',
  input: z.strictObject({
    cluster: line(253).optional(),
    namespace: KubernetesName,
    selector: line(1024).optional().describe('A label selector'),
  }),
  output: z.object({ items: z.array(WorkloadView), next: z.null() }),
});

/** Reads an app's workload, and records what has been changed outside Belay. */
export const observeWorkload = operation({
  name: 'observe_workload',
  permission: 'system',
  input: z.strictObject({
    app: Id,
    /** An open job that has repaired it. What differs is then that job's doing. */
    byJob: Id.optional(),
  }),
  output: Done,
});
