import { setImmediate } from 'node:timers/promises';
import type { OpenAPIObject } from '@nestjs/swagger';
import { z } from 'zod';
import { receiveAlerts, Refusal, WebhookAlert } from '#contracts';
import { trimmedAlert } from '#domain';
import { API_PREFIX } from '../api/route.js';
import { describeIssues } from '../calls/refusals.js';

export const ALERTS_PATH = `/${API_PREFIX}/alerts`;
export const MAX_WEBHOOK_BYTES = 16 * 1024 * 1024;

/** Other calls get a turn after so many. */
const READ_AT_ONCE = 100;

const Envelope = z.object({
  alerts: z.custom<unknown[]>(Array.isArray, 'Must be a list of alerts'),
});

export const Receipt = z.object({
  received: z.int(),
  opened: z.int(),
  resolved: z.int(),
  repeated: z.int(),
  unmatched: z.int(),
});
export type Receipt = z.infer<typeof Receipt>;

/** All of a body's alerts, or else the first thing that is wrong with it. */
export async function readWebhook(body: unknown): Promise<WebhookAlert[] | Refusal> {
  const envelope = Envelope.safeParse(body);
  if (envelope.error) return notAWebhook(envelope.error.issues);
  const alerts: WebhookAlert[] = [];
  for (const [index, sent] of envelope.data.alerts.entries()) {
    const { data, error } = WebhookAlert.safeParse(sent);
    // Deeper down, a path holds the sender's own text.
    if (error)
      return notAWebhook(
        error.issues.map((issue) => ({
          ...issue,
          path: ['alerts', index, ...issue.path.slice(0, 1)],
        })),
      );
    if (alerts.push(trimmedAlert(data)) % READ_AT_ONCE === 0) await setImmediate();
  }
  return alerts;
}

const notAWebhook = (issues: z.core.$ZodIssue[]): Refusal =>
  new Refusal(
    'invalid-arguments',
    `The body is not the webhook of Alertmanager or Grafana. ${describeIssues(issues)}`,
  );

const content = (schema: z.ZodType): Record<string, object> => ({
  'application/json': { schema: z.toJSONSchema(schema, { io: 'input', target: 'openapi-3.0' }) },
});

/** No controller serves the route, so none describes it. */
export const describeWebhook = (): OpenAPIObject['paths'] => ({
  [ALERTS_PATH]: {
    post: {
      operationId: receiveAlerts.name,
      summary: "Take Alertmanager's or Grafana's webhook",
      description: "Needs an alert source's key. After a 5xx, send the same again.",
      tags: ['AlertSources'],
      security: [{ alertSourceKey: [] }],
      requestBody: {
        required: true,
        content: content(z.object({ alerts: z.array(WebhookAlert) })),
      },
      responses: {
        200: { description: 'All of them are stored', content: content(Receipt) },
        default: {
          description: 'An RFC 9457 problem',
          content: { 'application/json': { schema: { $ref: '#/components/schemas/Problem' } } },
        },
      },
    },
  },
});
