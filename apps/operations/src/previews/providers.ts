import { expirePreview } from '#contracts';
import { Previews } from '#store';
import { sweeping } from '../execution/sweep.js';
import { PreviewCommands } from './preview-commands.js';
import { PreviewCreation } from './preview-creation.js';

export const PREVIEWING = [
  PreviewCommands,
  PreviewCreation,
  sweeping(Previews, expirePreview, { wokenBy: ['apps'], busyMs: 1000, idleMs: 5000 }),
];
