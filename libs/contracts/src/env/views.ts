import { z } from 'zod';
import { ActorView, Approval } from '../access/actor.js';
import { Time } from '../fields.js';
import { Difference } from './commands.js';

export const EnvVarsView = z.object({
  items: z.array(
    z.object({
      name: z.string(),
      source: z.enum(['app', 'database', 'cluster']),
      database: z.string().optional(),
      /** What in the cluster supplies it, such as `Secret db`. */
      from: z.string().optional(),
      plain: z.boolean(),
      locked: z.boolean(),
    }),
  ),
  /** Also those that are not set. */
  lockedNames: z.array(z.string()),
  envVersion: z.int(),
  /** Variables that a whole ConfigMap gives the app. One of the same name in `items` overrides each. */
  fromConfigMaps: z
    .array(z.object({ name: z.string(), from: z.string(), plain: z.boolean() }))
    .optional(),
});
export type EnvVarsView = z.infer<typeof EnvVarsView>;

/** People also get the names that look like everyday settings, and are still hidden in logs. */
export const EnvVarsForPeople = EnvVarsView.extend({
  suggestedPlain: z.array(z.string()),
  /** Names that are not set, and are plain once they are. */
  plainAhead: z.array(z.string()).optional(),
}).meta({
  id: 'EnvVars',
});
export type EnvVarsForPeople = z.infer<typeof EnvVarsForPeople>;

const OfLine = z.object({ line: z.int(), message: z.string() });

export const EnvPreview = z
  .object({
    variables: z.array(z.object({ name: z.string(), line: z.int(), difference: Difference })),
    problems: z
      .array(OfLine)
      .describe('Each keeps the file from being saved. Line 0 is the whole file'),
    warnings: z.array(OfLine).describe('What is saved, and may not be what was meant'),
  })
  .meta({ id: 'EnvPreview' });
export type EnvPreview = z.infer<typeof EnvPreview>;

export const EnvChangeStatus = z
  .enum(['current', 'partly-current', 'replaced', 'undone', 'reverted'])
  .describe(
    'Whether its values are those that the app has now. If none is: later changes replaced them, a person undid it, or it was put back with a job that failed or was cancelled',
  );
export type EnvChangeStatus = z.infer<typeof EnvChangeStatus>;

export const EnvChangeView = z
  .object({
    envVersion: z.int(),
    kind: z.enum(['change', 'undo', 'reversal', 'import']),
    set: z.array(z.string()),
    removed: z.array(z.string()),
    status: EnvChangeStatus,
    undoes: z.int().nullable(),
    /** For an undo of all that an agent did: the versions that it takes back. */
    undoesAll: z.array(z.int()).optional(),
    jobId: z.string().nullable(),
    actor: ActorView,
    approval: Approval.nullable(),
    note: z.string().nullable().optional(),
    at: Time,
  })
  .meta({ id: 'EnvChange' });
export type EnvChangeView = z.infer<typeof EnvChangeView>;
