import { z } from 'zod';
import { Actor } from '../access/actor.js';
import { AlertView } from '../alerts/views.js';
import { FindingCause } from '../diagnosis/causes.js';
import { EnvChangeView } from '../env/views.js';
import { Id, Time } from '../fields.js';
import { JobView } from '../jobs/views.js';
import { MaskedText } from '../masked-text.js';

/** What one run of a check found. Its words are Belay's own, never those of the server that it asked. */
export const Reading = z.object({
  status: z.enum(['passing', 'failing', 'unknown']),
  detail: z.string(),
});
export type Reading = z.infer<typeof Reading>;

/** How a check is set up. Of its secrets, only that they are there. */
export const CheckSettings = z.object({
  name: z.string(),
  kind: z.enum(['uptime', 'threshold']),
  url: z.string(),
  intervalSeconds: z.int(),
  timeoutSeconds: z.int(),
  failuresToOpen: z.int(),
  passesToClose: z.int(),
  query: z.string().optional(),
  threshold: z.number().optional(),
  hasKeyword: z.boolean(),
  headerName: z.string().nullable(),
  hasHeaderValue: z.boolean(),
});
export type CheckSettings = z.infer<typeof CheckSettings>;

export const CheckView = CheckSettings.extend({
  id: z.string(),
  appId: z.string(),
  status: z.enum([...Reading.shape.status.options, 'paused']),
  detail: z.string(),
  checkedAt: Time.nullable(),
}).meta({ id: 'Check' });
export type CheckView = z.infer<typeof CheckView>;

export const Resolution = z.enum([
  'recovered',
  'app-stopped',
  'check-deleted',
  'app-deleted',
  'expired',
  'closed',
]);
export type Resolution = z.infer<typeof Resolution>;

export const IncidentSource = z.enum(['check', 'alert', 'health', 'agent']);
export type IncidentSource = z.infer<typeof IncidentSource>;

/** A finding as it was when an agent escalated. */
export const HandedFinding = z.object({
  cause: FindingCause,
  evidence: z.string(),
  app: z.string().optional(),
});
export type HandedFinding = z.infer<typeof HandedFinding>;

const Act = z.object({ by: Actor, at: Time });

/** The latest of an incident's escalations. */
export const Escalation = Act.extend({
  count: z.int(),
  /** When people were last told. Null if the connection had used up its pages. */
  pagedAt: Time.nullable(),
  /** For people only: reading masked text back would tell an agent whether it had guessed right. */
  summary: MaskedText.optional(),
  /** For people only, since it goes past any grant. Null if the app could not be diagnosed. */
  findings: z.array(HandedFinding).nullable().optional(),
});
export type Escalation = z.infer<typeof Escalation>;

export const IncidentView = z
  .object({
    id: z.string(),
    appId: z.string(),
    /** Null once the app is deleted. */
    appPath: z.string().nullable(),
    status: z.enum(['open', 'resolved']),
    source: IncidentSource,
    /** The check's or the alert's name, or else Belay's own words. */
    title: z.string(),
    /** As it was set up when the incident opened. Null unless a check opened it. */
    check: CheckSettings.extend({ id: z.string() }).nullable(),
    alert: AlertView.nullable(),
    detail: z.string(),
    failingSince: Time,
    openedAt: Time,
    escalation: Escalation.nullable(),
    acknowledged: Act.nullable(),
    /** A person's latest. */
    answer: Act.extend({ text: MaskedText }).nullable(),
    resolvedAt: Time.nullable(),
    resolution: Resolution.nullable(),
    /** The last ones before it opened, newest first. */
    changes: z.object({ jobs: z.array(JobView), env: z.array(EnvChangeView) }),
  })
  .meta({ id: 'Incident' });
export type IncidentView = z.infer<typeof IncidentView>;

export const IncidentDetail = IncidentView.extend({
  tried: z.array(JobView).describe("Belay's jobs on the app during the trouble, newest first"),
}).meta({ id: 'IncidentDetail' });
export type IncidentDetail = z.infer<typeof IncidentDetail>;

export const IncidentFilter = z.object({
  appId: Id.optional(),
  status: IncidentView.shape.status.optional(),
  source: IncidentSource.optional(),
  escalated: z.stringbool().optional(),
  after: z
    .string()
    .refine(
      (after) => /^inc_[0-9a-z]{26}$/.test(after) || Time.safeParse(after).success,
      "Must be an incident's id, or an ISO 8601 time",
    )
    .optional()
    .describe("Only newer ones than this: an incident's id, or an ISO time"),
});
export type IncidentFilter = z.infer<typeof IncidentFilter>;
