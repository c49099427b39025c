import { z } from 'zod';
import { Time } from '../fields.js';
import { operation } from '../operation.js';

const Texts = z.record(z.string(), z.string());

/** What Alertmanager's and Grafana's webhooks say of one alert. Their other fields are ignored. */
export const WebhookAlert = z.object({
  status: z.enum(['firing', 'resolved']),
  fingerprint: z
    .string()
    .regex(/^[\w.:-]{1,128}$/, 'Must be a fingerprint, such as c6eadffa33fcdf37'),
  startsAt: Time.refine(
    (time) => Date.parse(time) >= 0 && Date.parse(time) < Date.UTC(10_000, 0),
    'Must be from 1970 to 9999',
  ),
  labels: Texts,
  annotations: Texts.nullish(),
});
export type WebhookAlert = z.infer<typeof WebhookAlert>;

export const AlertOutcome = z.enum(['opened', 'resolved', 'repeated', 'unmatched']);
export type AlertOutcome = z.infer<typeof AlertOutcome>;

/** One transaction takes so many, so that none holds a lock or the event loop for long. */
export const ALERTS_PER_COMMAND = 25;

export const receiveAlerts = operation({
  name: 'receive_alerts',
  permission: 'alerts',
  input: z.strictObject({ alerts: z.array(WebhookAlert).max(ALERTS_PER_COMMAND) }),
  output: z.object({ outcomes: z.array(AlertOutcome) }),
});
