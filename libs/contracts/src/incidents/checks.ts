import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { Done, HttpUrl, Id, line } from '../fields.js';
import { HttpHeader } from '../http-header.js';
import { operation } from '../operation.js';
import { Reading } from './views.js';

export const PromQl = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .refine((text) => text.isWellFormed() && !text.includes('\0'), 'Must not hold a NUL');

const common = {
  name: line(100),
  url: HttpUrl.describe("What to fetch, or for a threshold Prometheus's own address"),
  intervalSeconds: z.int().min(1).max(86_400),
  timeoutSeconds: z.int().min(1).max(30),
  failuresToOpen: z.int().min(1).max(100),
  passesToClose: z.int().min(1).max(100),
  header: HttpHeader.nullable().describe('Sent with each request. Its value is secret'),
};
const uptime = { keyword: line(1000).nullable().describe('The answer must hold it. It is secret') };
const threshold = {
  query: PromQl.describe('PromQL'),
  threshold: z.number().describe('A value above this fails'),
};

const withDefaults = {
  ...common,
  intervalSeconds: common.intervalSeconds.default(60),
  timeoutSeconds: common.timeoutSeconds.default(10),
  failuresToOpen: common.failuresToOpen.default(3),
  passesToClose: common.passesToClose.default(2),
  header: common.header.default(null),
};

export const NewCheck = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('uptime'),
    ...withDefaults,
    keyword: uptime.keyword.default(null),
  }),
  z.strictObject({ kind: z.literal('threshold'), ...withDefaults, ...threshold }),
]);
export type NewCheck = z.infer<typeof NewCheck>;

export const CheckChanges = z.strictObject({ ...common, ...uptime, ...threshold }).partial();
export type CheckChanges = z.infer<typeof CheckChanges>;

const Identified = z.object({ id: Id });

export const createCheck = operation({
  name: 'create_check',
  permission: 'configure',
  input: z.strictObject({ app: AppRef, check: NewCheck }),
  output: Identified,
});

export const updateCheck = operation({
  name: 'update_check',
  permission: 'configure',
  input: Identified.extend({ changes: CheckChanges }),
  output: Identified,
});

export const deleteCheck = operation({
  name: 'delete_check',
  permission: 'configure',
  input: Identified,
  output: Done,
});

/** With no reading, the check was not run, because its app is not meant to be up. */
export const recordReading = operation({
  name: 'record_reading',
  permission: 'system',
  input: Identified.extend({ reading: Reading.optional() }),
  output: Done,
});
