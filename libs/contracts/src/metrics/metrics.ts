import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { Done, HttpUrl, Id, line, Since, Time } from '../fields.js';
import { HttpHeader } from '../http-header.js';
import { PromQl } from '../incidents/checks.js';
import { newNameProblem } from '../look-alikes.js';
import { operation } from '../operation.js';

/** Without these, every app would get the same answer, and its agents would see past their grant. */
const isBound = (query: string): boolean =>
  /\$app\b/.test(query) || (/\$namespace\b/.test(query) && /\$(workload|pods)\b/.test(query));

export const NamedQuery = z.strictObject({
  name: line(63)
    .normalize()
    .superRefine((name, context) => {
      const message = newNameProblem(name);
      if (message) context.addIssue({ code: 'custom', message });
    }),
  query: PromQl.refine(isBound, 'Must hold $namespace with $workload or $pods, or else $app'),
  unit: line(30).optional(),
});
export type NamedQuery = z.infer<typeof NamedQuery>;

export const MetricsSource = z.strictObject({
  url: HttpUrl.describe("Prometheus's own address"),
  header: HttpHeader.nullish().describe(
    'Sent with each request. Its value is secret. Left out, the stored one stays; null removes it',
  ),
  queries: z
    .array(NamedQuery)
    .max(10)
    .refine(
      (queries) => new Set(queries.map(({ name }) => name)).size === queries.length,
      'Must not use a name twice',
    )
    .default([]),
});
export type MetricsSource = z.infer<typeof MetricsSource>;

export const MetricsSettings = z
  .object({
    url: z.string().nullable().describe('Null if the environment has no Prometheus'),
    headerName: z.string().nullable(),
    queries: z.array(z.object(NamedQuery.shape)),
  })
  .meta({ id: 'MetricsSettings' });
export type MetricsSettings = z.infer<typeof MetricsSettings>;

export const Series = z.object({
  name: z.string(),
  unit: z.string().optional(),
  values: z.array(z.number().nullable()).describe('One for each step. Null where there is no data'),
  problem: z.string().optional().describe('Why there are no values'),
});
export type Series = z.infer<typeof Series>;

export const AppMetrics = z
  .object({ from: Time, until: Time, stepSeconds: z.int(), series: z.array(Series) })
  .meta({ id: 'AppMetrics' });
export type AppMetrics = z.infer<typeof AppMetrics>;

export const setMetrics = operation({
  name: 'set_metrics',
  permission: 'configure',
  input: MetricsSource.extend({ environment: Id }),
  output: MetricsSettings,
});

export const deleteMetrics = operation({
  name: 'delete_metrics',
  permission: 'configure',
  input: z.strictObject({ environment: Id }),
  output: Done,
});

export const getAppMetrics = operation({
  name: 'get_app_metrics',
  permission: 'read',
  input: z.strictObject({
    app: AppRef,
    since: Since.optional().describe('ISO time, or an age: 15m, 2h, 1d. Default: 1h'),
  }),
  output: AppMetrics,
});
