import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { AppStatus, Health } from '../apps/status.js';
import { EnvChangeView } from '../env/views.js';
import { Id } from '../fields.js';
import { CheckView, IncidentView } from '../incidents/views.js';
import { JobView } from '../jobs/views.js';
import { MaskedText } from '../masked-text.js';
import { NextCall } from '../next-call.js';
import { operation } from '../operation.js';
import { ChangeView } from '../timeline/changes.js';
import { FindingCause } from './causes.js';
import { Finding, Remedy } from './findings.js';

export const Diagnosis = z
  .object({
    state: AppStatus,
    health: Health,
    /** That of the first finding, if there is one. */
    cause: z.enum([...FindingCause.options, 'never-deployed', 'unknown', 'none']),
    summary: z.string(),
    /** The likeliest first. */
    findings: z.array(Finding),
    next: NextCall.optional(),
    evidence: z.object({
      exitCode: z.int().optional(),
      detail: MaskedText.optional(),
      logs: MaskedText.optional(),
    }),
    /** The latest of the timeline, unless the first finding has a change, and no other can be to blame. */
    recentChanges: z.array(ChangeView).optional(),
    /** Given when there is no finding. */
    lookedAt: z.array(z.string()).optional(),
    /** What could not be looked at, and why. */
    notSeen: z.array(z.string()).optional(),
    changes: z.object({ jobs: z.array(JobView), env: z.array(EnvChangeView) }),
    /** For an app that has checks: those, and its open incidents. */
    checks: z.array(CheckView).optional(),
    incidents: z.array(IncidentView).optional(),
  })
  .meta({ id: 'Diagnosis' });
export type Diagnosis = z.infer<typeof Diagnosis>;

/** The part of a diagnosis that needs the runtime and the mask. */
export const inspectApp = operation({
  name: 'inspect_app',
  permission: 'read',
  input: z.strictObject({ app: AppRef }),
  output: Diagnosis.pick({
    health: true,
    evidence: true,
    recentChanges: true,
    lookedAt: true,
    notSeen: true,
  }).extend({
    /** Each with its remedies, the best first. */
    findings: z.array(Finding.omit({ next: true }).extend({ remedies: z.array(Remedy) })),
    /** What is no finding, and is worth knowing when there is none. */
    notes: z.array(z.string()),
  }),
});

/** Of these apps, those with a finding that needs no logs, each with the cause of its first. */
export const screenApps = operation({
  name: 'screen_apps',
  permission: 'read',
  input: z.strictObject({ apps: z.array(Id).max(200) }),
  output: z.object({ causes: z.record(z.string(), FindingCause) }),
});
