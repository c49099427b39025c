import { z } from 'zod';
import { ActorView } from '../access/actor.js';
import { AppStatus } from '../apps/status.js';
import { Assignment } from '../env/commands.js';
import { Time } from '../fields.js';
import { JobBrief, JobKind } from '../jobs/views.js';
import { RepairNotice } from '../repairs/repair.js';

export const PlanStatus = z.enum([
  'open',
  'applying',
  'applied',
  'failed',
  'replaced',
  'dismissed',
]);
export type PlanStatus = z.infer<typeof PlanStatus>;

export const StepAction = JobKind.exclude(['undo', 'delete']);
export type StepAction = z.infer<typeof StepAction>;

const Names = z.array(z.string());

/** What a step would change. A restart changes none of it. */
export const StepChanges = z.object({
  state: z.object({ from: AppStatus, to: AppStatus }).optional(),
  version: z.object({ from: z.string().nullable(), to: z.string() }).optional(),
  env: z.object({ added: Names, changed: Names, removed: Names }).optional(),
  /** For the restart of one instance. */
  instance: z.string().optional(),
  ...RepairNotice.partial().shape,
  /** What would undo it later, or what it pauses. */
  warning: z.string().optional(),
});
export type StepChanges = z.infer<typeof StepChanges>;

export const StepView = z.object({
  app: z.object({ id: z.string(), path: z.string() }),
  action: StepAction,
  changes: StepChanges,
  status: z.enum(['waiting', 'running', 'done', 'failed', 'skipped']),
  job: JobBrief.nullable(),
  note: z.string().nullable().optional(),
  /** Only while the plan is open, and only for a person who could apply it. */
  values: z.array(Assignment).optional(),
});
export type StepView = z.infer<typeof StepView>;

export const PlanView = z
  .object({
    id: z.string(),
    status: PlanStatus,
    environment: z.object({ id: z.string(), path: z.string() }),
    /** It puts back what was changed outside Belay. */
    undoesDrift: z.boolean(),
    /** It is open, and one of its apps has changed since: it can no longer be applied. */
    stale: z.boolean(),
    /** For people, while it is open: why its agent could not ask for it now. It can still be applied. */
    warnings: z.array(z.string()).optional(),
    steps: z.array(StepView),
    requestedBy: ActorView,
    /** Who applied or dismissed it. */
    decidedBy: z.object({ id: z.string(), name: z.string() }).nullable(),
    replacedBy: z.string().nullable(),
    /** Why it failed. */
    summary: z.string().nullable(),
    note: z.string().nullable().optional(),
    createdAt: Time,
    endedAt: Time.nullable(),
  })
  .meta({ id: 'Plan' });
export type PlanView = z.infer<typeof PlanView>;
