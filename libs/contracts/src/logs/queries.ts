import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { Id, line, Since } from '../fields.js';
import { MaskedText } from '../masked-text.js';
import { operation } from '../operation.js';

/** As `instance`, it stands for every instance. */
export const ALL_INSTANCES = 'all';

export const LogsAnswer = z
  .object({
    logs: MaskedText,
    lines: z.int(),
    /** Something that matched was left out. */
    cut: z.boolean(),
    instance: z.string().optional(),
    /** Of an app's logs: what `instance` can be. */
    instances: z.array(z.string()).optional(),
  })
  .meta({ id: 'Logs' });
export type LogsAnswer = z.infer<typeof LogsAnswer>;

export const LogFilter = z.strictObject({
  // More than 1,000 is read as 1,000: the answer says when it cut.
  lines: z.coerce.number().int().min(1).default(100).describe('Last lines, at most 1000'),
  since: Since.optional(),
  search: z.string().max(200).optional().describe('Only lines with this text'),
});
export type LogFilter = z.infer<typeof LogFilter>;

export const getAppLogs = operation({
  name: 'get_app_logs',
  permission: 'read',
  input: z.strictObject({
    app: AppRef,
    ...LogFilter.shape,
    previous: z.boolean().optional().describe('The run before the last restart or crash'),
    instance: line(253).optional().describe('One of `instances`, or "all" to merge them by time'),
    container: line(253).optional(),
  }),
  output: LogsAnswer,
});

export const getDeploymentLogs = operation({
  name: 'get_deployment_logs',
  permission: 'read',
  input: z.strictObject({ id: Id, ...LogFilter.omit({ since: true }).shape }),
  output: LogsAnswer,
});
