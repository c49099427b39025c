import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { SecretEdit } from '../env/commands.js';
import { Done, Id } from '../fields.js';
import { operation } from '../operation.js';

// Its form is judged by the rules, which know what the app's source is.
export const Version = z
  .string()
  .max(512)
  .describe('Image tag or digest; git branch, tag or commit');

export const ToJob = Id.describe('A successful job, whose version to return to');

export const BuildView = z
  .object({ arguments: z.array(z.string()), hasCredentials: z.boolean() })
  .meta({ id: 'Build' });
export type BuildView = z.infer<typeof BuildView>;

export const getRollback = operation({
  name: 'get_rollback',
  permission: 'read',
  input: z.strictObject({ app: AppRef }),
  output: z.object({
    /** Null if no earlier version has run well. */
    target: z.object({ version: z.string(), toJob: ToJob }).nullable(),
  }),
});

export const setBuildArguments = operation({
  name: 'set_build_arguments',
  permission: 'configure',
  input: SecretEdit.extend({ app: AppRef }),
  output: Done,
});
