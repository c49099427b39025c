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
    /** The one that an app gets unless it names another. */
    defaultContainer: z.string().optional(),
    image: z.string(),
    replicas: z.int(),
    /** Flagger or Argo Rollouts, if one of them serves it from pods of its own. */
    releasedBy: z.string().optional(),
    /** The app that has adopted it. */
    appId: z.string().nullable(),
  })
  .meta({ id: 'Workload' });
export type WorkloadView = z.infer<typeof WorkloadView>;

export const LeftOutWorkload = z.object({ workload: z.string(), why: z.string() });
export type LeftOutWorkload = z.infer<typeof LeftOutWorkload>;

export const LabelSelector = line(1024).describe('A label selector, such as tier=web');

export const listClusters = operation({
  name: 'list_clusters',
  permission: 'configure',
  input: z.strictObject({}),
  output: z.object({
    items: z.array(z.object({ name: z.string(), default: z.boolean() })),
    next: z.string().nullable(),
  }),
});

export const listWorkloads = operation({
  name: 'list_workloads',
  permission: 'configure',
  input: z.strictObject({
    cluster: line(253).optional(),
    namespace: KubernetesName,
    selector: LabelSelector.optional(),
  }),
  output: z.object({
    items: z.array(WorkloadView),
    next: z.string().nullable(),
    /** What matches, and cannot be an app. */
    leftOut: z.array(LeftOutWorkload).optional(),
    /** The kinds that could not be listed, and why. */
    notSeen: z.array(z.string()).optional(),
  }),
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
