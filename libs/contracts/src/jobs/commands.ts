import { z } from 'zod';
import { AppStatus, Cause } from '../apps/status.js';
import { BillingResumed } from '../billing/views.js';
import { Release } from '../deploys/release.js';
import { FindingCause } from '../diagnosis/causes.js';
import { Done, Id, Note } from '../fields.js';
import { MaskedText } from '../masked-text.js';
import { operation } from '../operation.js';
import { RepairNotice } from '../repairs/repair.js';
import { AnsweredFinding, JobBrief } from './views.js';

/** What every accepted change answers, beside its own fields. */
export const Acceptance = z.object({
  repeat: z.boolean(),
  /** For a repeat: how long until the same call counts as a new one. */
  acceptedAgainInSeconds: z.int().optional(),
  state: AppStatus,
  /** What may undo the change later, or has undone the one that is repeated. */
  warning: z.string().optional(),
  /** For agents. */
  changesLeft: z.int().optional(),
});
export type Acceptance = z.infer<typeof Acceptance>;

export const ActionAnswer = Acceptance.extend({
  job: JobBrief,
  billing: BillingResumed.optional(),
  ...RepairNotice.partial().shape,
}).meta({ id: 'ActionAnswer' });
export type ActionAnswer = z.infer<typeof ActionAnswer>;

/** What the action would do. It would be accepted, and nothing has changed. */
export const DryRunAnswer = RepairNotice.extend({
  dryRun: z.literal(true),
  warning: Acceptance.shape.warning,
}).meta({ id: 'DryRunAnswer' });
export type DryRunAnswer = z.infer<typeof DryRunAnswer>;

export const cancelDeployment = operation({
  name: 'cancel_deployment',
  permission: 'deploy',
  input: z.strictObject({ id: Id, note: Note.optional() }),
  output: ActionAnswer,
});

/** What a worker found out. The rules decide what follows from it. */
export const JobProgress = z.discriminatedUnion('type', [
  z.object({ type: z.literal('building') }),
  z.object({ type: z.literal('built'), release: Release }),
  z.object({
    type: z.literal('began'),
    wasDown: z.boolean(),
    baseline: z
      .object({ passing: z.array(Id), firing: z.array(z.string()), finding: FindingCause })
      .partial()
      .optional(),
  }),
  z.object({ type: z.literal('applied') }),
  z.object({ type: z.literal('watching') }),
  z.object({
    type: z.literal('settled'),
    /** Belay's own words, for the job's summary. */
    notes: z.array(z.string()).optional(),
    finding: AnsweredFinding.optional(),
  }),
  z.object({ type: z.literal('stuck'), cause: Cause }),
  z.object({ type: z.literal('abandoned'), cause: Cause }),
]);
export type JobProgress = z.infer<typeof JobProgress>;

export const reportJobProgress = operation({
  name: 'report_job_progress',
  permission: 'system',
  input: z.strictObject({
    app: Id,
    revision: z.string(),
    fence: z.int(),
    progress: JobProgress,
    logs: MaskedText.optional(),
  }),
  output: Done,
});
