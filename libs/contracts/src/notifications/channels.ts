import { z } from 'zod';
import { Email } from '../email.js';
import { ById, Done, HttpUrl, Id, line, Time } from '../fields.js';
import { operation } from '../operation.js';
import { NotificationType } from './notifications.js';

export const ChannelKind = z.enum(['email', 'slack', 'webhook', 'pagerduty']);
export type ChannelKind = z.infer<typeof ChannelKind>;

const Subscriptions = z.array(NotificationType).max(50);
const Recipients = z.array(Email).max(50).describe("Empty for the organization's owners");
const common = { name: line(100), events: Subscriptions.default(NotificationType.options) };

export const PAGERDUTY_URL = 'https://events.pagerduty.com/v2/enqueue';

export const RoutingKey = z
  .string()
  .trim()
  .regex(/^\w{32}$/, 'Must be the 32 characters of an Events API v2 integration key');

export const NewChannel = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('email'), to: Recipients.default([]), ...common }),
  z.strictObject({ kind: z.enum(['slack', 'webhook']), url: HttpUrl, ...common }),
  z.strictObject({
    kind: z.literal('pagerduty'),
    ...common,
    routingKey: RoutingKey,
    url: HttpUrl.default(PAGERDUTY_URL),
    events: Subscriptions.default(['incident.escalated']),
  }),
]);
export type NewChannel = z.infer<typeof NewChannel>;

/** A Slack address is itself a credential, so it is sealed along with the other secrets. */
export const ChannelSecret = z.object({
  url: z.string(),
  signingSecret: z.string().optional(),
  routingKey: z.string().optional(),
});
export type ChannelSecret = z.infer<typeof ChannelSecret>;

export const ChannelView = z
  .object({
    id: z.string(),
    kind: ChannelKind,
    name: z.string(),
    events: Subscriptions,
    to: z.array(z.string()),
    host: z.string().nullable(),
    failure: z
      .object({ error: z.string(), since: Time })
      .optional()
      .describe('Set while a message has not got through, and no later one has'),
    createdAt: Time,
  })
  .meta({ id: 'Channel' });
export type ChannelView = z.infer<typeof ChannelView>;

export const DeliveryStatus = z.enum(['pending', 'delivered', 'kept', 'failed']);
export type DeliveryStatus = z.infer<typeof DeliveryStatus>;

export const DeliveryView = z
  .object({
    id: z.string(),
    channelId: z.string().nullable(),
    channelName: z.string().nullable(),
    kind: ChannelKind,
    type: z.string(),
    recipient: z.string(),
    subject: z.string(),
    text: z.string(),
    status: DeliveryStatus,
    cancelled: z
      .boolean()
      .describe('It failed because it was no longer to be sent. `lastError` says why'),
    attempts: z.int(),
    lastError: z.string().nullable(),
    createdAt: Time,
    deliveredAt: Time.nullable(),
  })
  .meta({ id: 'Delivery' });
export type DeliveryView = z.infer<typeof DeliveryView>;

export const createChannel = operation({
  name: 'create_channel',
  permission: 'configure',
  input: z.strictObject({
    ...common,
    id: Id,
    kind: ChannelKind,
    to: Recipients,
    host: z.string().nullable(),
    sealed: z.string().nullable(),
  }),
  output: ChannelView,
});

const Changes = z
  .strictObject({ name: common.name, events: Subscriptions, to: Recipients })
  .partial();

export const ChannelChanges = Changes.extend({
  url: HttpUrl.optional().describe(
    "For PagerDuty it needs `routingKey` too. A webhook's signing secret stays",
  ),
  routingKey: RoutingKey.optional(),
});
export type ChannelChanges = z.infer<typeof ChannelChanges>;

export const updateChannel = operation({
  name: 'update_channel',
  permission: 'configure',
  input: Changes.extend({ id: Id, host: z.string().optional(), sealed: z.string().optional() }),
  output: ChannelView,
});

export const deleteChannel = operation({
  name: 'delete_channel',
  permission: 'configure',
  input: ById,
  output: Done,
});

export const testChannel = operation({
  name: 'test_channel',
  permission: 'configure',
  input: ById,
  output: Done,
});
