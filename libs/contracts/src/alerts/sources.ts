import { z } from 'zod';
import { ById, Done, Id, line, Time } from '../fields.js';
import { operation } from '../operation.js';

export const AlertSourceView = z
  .object({
    id: z.string(),
    name: z.string(),
    environments: z.array(z.string()).nullable().describe('Their ids. Null for all'),
    cluster: z.string().nullable(),
    hint: z.string().describe("The key's last four characters"),
    lastHeardAt: Time.nullable(),
    createdAt: Time,
  })
  .meta({ id: 'AlertSource' });
export type AlertSourceView = z.infer<typeof AlertSourceView>;

export const NewAlertSource = z.strictObject({
  name: line(100),
  environments: z
    .array(Id)
    .min(1, 'Must name an environment, or be left out for all')
    .max(100)
    .optional()
    .describe('Ids or paths. Its alerts match only apps in these. Default: all'),
  cluster: line(253).optional().describe('Its alerts match only apps in this cluster'),
});
export type NewAlertSource = z.infer<typeof NewAlertSource>;

export const CreatedAlertSource = AlertSourceView.extend({
  key: z.string().describe('Shown this once'),
  url: z.string().describe('Where to send alerts'),
  receiver: z.string().describe("For Alertmanager's configuration. It holds the key"),
});
export type CreatedAlertSource = z.infer<typeof CreatedAlertSource>;

export const createAlertSource = operation({
  name: 'create_alert_source',
  permission: 'configure',
  input: NewAlertSource.extend({ minted: z.object({ hash: z.string(), hint: z.string() }) }),
  output: AlertSourceView,
});

export const deleteAlertSource = operation({
  name: 'delete_alert_source',
  permission: 'configure',
  input: ById,
  output: Done,
});
