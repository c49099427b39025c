import { z } from 'zod';
import { ActorView, Approval } from '../access/actor.js';
import { Cause } from '../apps/status.js';
import { FindingCause } from '../diagnosis/causes.js';
import { Id, line, Time } from '../fields.js';
import { DifferenceView } from '../timeline/differences.js';
import { JOB_WORDS } from './words.js';

export const JobKind = z.enum(Object.keys(JOB_WORDS) as (keyof typeof JOB_WORDS)[]);
export type JobKind = z.infer<typeof JobKind>;

export const JobResult = z.enum(['succeeded', 'failed', 'reverted', 'cancelled']);
export type JobResult = z.infer<typeof JobResult>;

export const JobStatus = z.enum(['queued', 'running', ...JobResult.options]);
export type JobStatus = z.infer<typeof JobStatus>;

export const StepName = z.enum([
  'queued',
  'building',
  'applying',
  'verifying',
  'watching',
  'reverting',
]);
export type StepName = z.infer<typeof StepName>;

export const Step = z.object({ name: StepName, startedAt: Time, endedAt: Time.nullable() });
export type Step = z.infer<typeof Step>;

export const JobBrief = z
  .object({ id: z.string(), kind: JobKind, status: JobStatus })
  .meta({ id: 'JobBrief' });
export type JobBrief = z.infer<typeof JobBrief>;

export const AnsweredFinding = z.object({ cause: FindingCause, gone: z.boolean() });
export type AnsweredFinding = z.infer<typeof AnsweredFinding>;

export const JobView = JobBrief.extend({
  appId: z.string(),
  actor: ActorView,
  approval: Approval.nullable(),
  /** For a stop: it put the app on hold. */
  hold: z.literal(true).optional(),
  /** The version that it brought, or else the one that the app had. */
  version: z.string().nullable(),
  steps: z.array(Step),
  /** How it ended, in Belay's own words. */
  summary: z.string().nullable(),
  cause: Cause.nullable(),
  /** The env change that it rolls out. */
  envVersion: z.int().nullable(),
  /** For a repair that succeeded: the finding that the app had before it. */
  finding: AnsweredFinding.optional(),
  /** For a repair. Agents have them in the timeline, within their grant. */
  differences: z.array(DifferenceView).optional(),
  /** For people only: reading a masked note back would tell an agent whether it had guessed right. */
  note: z.string().nullable().optional(),
  createdAt: Time,
  endedAt: Time.nullable(),
}).meta({ id: 'Job' });
export type JobView = z.infer<typeof JobView>;

export const FeedJob = JobView.extend({ appPath: z.string().nullable() }).meta({ id: 'FeedJob' });
export type FeedJob = z.infer<typeof FeedJob>;

export const JobFilter = z.object({
  kind: JobKind.optional(),
  status: JobStatus.optional(),
  connection: Id.optional(),
  actor: Id.optional().describe(
    "A member's or a connection's id, `system` for Belay, or `external` for another source",
  ),
  search: line(200)
    .optional()
    .describe("Part of the job's id, version, note or summary, its app's path or its actor's name"),
});
export type JobFilter = z.infer<typeof JobFilter>;
