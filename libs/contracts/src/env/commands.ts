import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { Done, Name, Note } from '../fields.js';
import { Acceptance } from '../jobs/commands.js';
import { JobBrief } from '../jobs/views.js';
import { operation } from '../operation.js';

// Names and values are judged by the rules, which have a reason for each fault.
export const Assignment = z.strictObject({ name: z.string(), value: z.string() });

/** A change to secrets that an app keeps beside its env vars. */
export const SecretEdit = z.strictObject({
  set: z.array(Assignment).default([]),
  remove: z.array(z.string()).default([]),
});
export type SecretEdit = z.infer<typeof SecretEdit>;

const Marks = z.strictObject({ plain: z.boolean().optional(), locked: z.boolean().optional() });
export type Marks = z.infer<typeof Marks>;

export const EnvAnswer = Acceptance.extend({
  set: z.array(z.string()),
  removed: z.array(z.string()),
  notSet: z.array(z.string()),
  envVersion: z.int(),
  applies: z.enum(['now', 'next-start', 'first-deploy']),
  job: JobBrief.optional(),
}).meta({ id: 'EnvAnswer' });
export type EnvAnswer = z.infer<typeof EnvAnswer>;

export const setEnvVars = operation({
  name: 'set_env_vars',
  permission: 'env',
  input: z.strictObject({
    app: AppRef,
    set: z.array(Assignment.extend(Marks.shape)).default([]),
    remove: z.array(z.string()).default([]),
    note: Note.optional(),
  }),
  output: EnvAnswer,
});

export const undoEnvChange = operation({
  name: 'undo_env_change',
  permission: 'configure',
  input: z.strictObject({ app: AppRef, envVersion: z.int32().min(1) }),
  output: EnvAnswer,
});

export const markEnvVar = operation({
  name: 'mark_env_var',
  permission: 'configure',
  input: Marks.extend({
    app: AppRef,
    name: z.string(),
    ahead: z
      .boolean()
      .optional()
      .describe('With `plain`: if the variable is not set, it is plain once it is'),
  }),
  output: Done,
});

export const attachDatabase = operation({
  name: 'attach_database',
  permission: 'configure',
  input: z.strictObject({ app: AppRef, name: Name, variables: z.array(Assignment).min(1) }),
  output: EnvAnswer,
});

export const detachDatabase = operation({
  name: 'detach_database',
  permission: 'configure',
  input: z.strictObject({ app: AppRef, name: Name }),
  output: EnvAnswer,
});

export const revealEnvVar = operation({
  name: 'reveal_env_var',
  permission: 'manage-access',
  input: z.strictObject({ app: AppRef, name: z.string() }),
  output: z.object({ name: z.string(), value: z.string() }),
});

export const Difference = z.enum(['added', 'changed', 'unchanged']);

/** It tells whether a guess is right, so it needs what revealing a value needs. */
export const compareEnvVars = operation({
  name: 'compare_env_vars',
  permission: 'manage-access',
  input: z.strictObject({ app: AppRef, set: z.array(Assignment) }),
  output: z.record(z.string(), Difference),
});

export const MAX_ENV_PROBLEMS = 100;

/** With no name, it is about the change as a whole. */
const EnvProblem = z.object({ name: z.string().optional(), message: z.string() });
export type EnvProblem = z.infer<typeof EnvProblem>;

/** Why a person's `set_env_vars` with these values would be refused. */
export const checkEnvVars = operation({
  name: 'check_env_vars',
  permission: 'manage-access',
  input: compareEnvVars.input,
  output: z.array(EnvProblem),
});
