import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { Version } from '../deploys/commands.js';
import { SecretEdit } from '../env/commands.js';
import { ById, Done, Id, Note } from '../fields.js';
import { Acceptance } from '../jobs/commands.js';
import { JobBrief } from '../jobs/views.js';
import { operation } from '../operation.js';
import { Hours, PreviewBrief, PreviewSettings } from './views.js';

export const PreviewAnswer = Acceptance.extend({
  preview: PreviewBrief,
  job: JobBrief.optional(),
}).meta({ id: 'PreviewAnswer' });
export type PreviewAnswer = z.infer<typeof PreviewAnswer>;

const OfPreview = z.strictObject({ id: Id.describe("The preview's id"), note: Note.optional() });

export const configurePreviews = operation({
  name: 'configure_previews',
  permission: 'configure',
  input: PreviewSettings.partial().extend({ app: AppRef, ...SecretEdit.shape }),
  output: Done,
});

export const createPreview = operation({
  name: 'create_preview',
  permission: 'deploy',
  input: z.strictObject({ app: AppRef, note: Note.optional(), version: Version }),
  output: PreviewAnswer,
});

export const extendPreview = operation({
  name: 'extend_preview',
  permission: 'deploy',
  input: OfPreview.extend({ hours: Hours.optional().describe("Default: the app's lifetime") }),
  output: PreviewAnswer,
});

export const redeployPreview = operation({
  name: 'redeploy_preview',
  permission: 'deploy',
  input: OfPreview.extend({ version: Version.optional() }),
  output: PreviewAnswer,
});

export const deletePreview = operation({
  name: 'delete_preview',
  permission: 'deploy',
  input: OfPreview,
  output: PreviewAnswer,
});

/** Deletes a preview if its time is up, or its parent has gone. */
export const expirePreview = operation({
  name: 'expire_preview',
  permission: 'system',
  input: ById,
  output: Done,
});
