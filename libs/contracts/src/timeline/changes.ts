import { z } from 'zod';
import { ActorView } from '../access/actor.js';
import { AppRef } from '../apps/commands.js';
import { Health } from '../apps/status.js';
import { line, PageQuery, Since, Time } from '../fields.js';
import { JobBrief, JobView } from '../jobs/views.js';
import { operation } from '../operation.js';
import { DifferenceView } from './differences.js';

export const HelmRevision = z.object({ name: z.string(), revision: z.int() });
export type HelmRevision = z.infer<typeof HelmRevision>;

export const LostOverride = DifferenceView.pick({ object: true, path: true }).extend({
  jobId: z.string(),
});
export type LostOverride = z.infer<typeof LostOverride>;

export const ChangeView = z
  .object({
    id: z.string(),
    at: Time,
    appId: z.string(),
    /** In a list of several apps' changes. */
    appPath: z.string().optional(),
    actor: ActorView,
    /** The field manager, such as `helm`. Null where the cluster does not say, as for a deletion. */
    via: z.string().nullable(),
    /** For an upgrade or a rollback by Helm. */
    release: HelmRevision.optional(),
    /** The overrides that it has overwritten, each with the job that had made it. */
    overwrote: z.array(LostOverride).optional(),
    differences: z.array(DifferenceView),
    /** How many more differences there are. */
    more: z.int().optional(),
    /** It is `down` also if the instances were ready and traffic could not reach them. */
    healthAfter: Health,
    /** Whether the spec that it led to has proved good. */
    good: z.boolean(),
    job: JobBrief.extend({ hold: JobView.shape.hold }).optional(),
    /** It is that job putting back what ran before. */
    reverts: z.literal(true).optional(),
    /** For an autoscaler: how many of its steps are folded into this. */
    steps: z.int().optional(),
  })
  .meta({ id: 'Change' });
export type ChangeView = z.infer<typeof ChangeView>;

export const listChanges = operation({
  name: 'list_changes',
  permission: 'read',
  input: z.strictObject({
    app: AppRef.optional(),
    since: Since.optional(),
    search: line(200)
      .optional()
      .describe("Part of the app's path, or of the name of who or what made the change"),
    limit: PageQuery.shape.limit.unwrap().default(10),
    cursor: z
      .string()
      .regex(/^\d{1,13}_[\w-]{1,48}$/, 'Must be the `next` of an earlier page')
      .optional(),
  }),
  output: z.object({
    items: z.array(ChangeView),
    next: z.string().nullable(),
    /** What the timeline lacks, and why. */
    notSeen: z.array(z.string()).optional(),
  }),
});
