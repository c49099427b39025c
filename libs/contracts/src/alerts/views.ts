import { z } from 'zod';
import { PageQuery, Time } from '../fields.js';
import { MaskedText } from '../masked-text.js';

/** Its words are the sender's: masked, cut to length, and untrusted. */
export const AlertView = z
  .object({
    name: MaskedText,
    severity: MaskedText.nullable(),
    summary: MaskedText.nullable(),
    description: MaskedText.nullable(),
    runbook: MaskedText.nullable(),
    labels: z.record(z.string(), MaskedText),
    fingerprint: z.string(),
    startsAt: Time,
    source: z.object({ id: z.string(), name: z.string() }),
  })
  .meta({ id: 'Alert' });
export type AlertView = z.infer<typeof AlertView>;

export const UnmatchedAlert = z
  .object({
    id: z.string(),
    ...AlertView.omit({ summary: true, description: true, runbook: true }).shape,
    status: z.enum(['firing', 'resolved']),
    candidates: z.array(z.string()).describe('The paths of the apps that it fits, if several'),
    lastHeardAt: Time,
  })
  .meta({ id: 'UnmatchedAlert' });
export type UnmatchedAlert = z.infer<typeof UnmatchedAlert>;

export const UnmatchedQuery = PageQuery.extend({ status: UnmatchedAlert.shape.status.optional() });
export type UnmatchedQuery = z.infer<typeof UnmatchedQuery>;
