import type { z } from 'zod';
import { AppView } from '../apps/views.js';
import { FindingCause } from './causes.js';

export const ListedApp = AppView.extend({
  cause: FindingCause.optional().describe('With `troubled`: that of its first finding'),
}).meta({ id: 'ListedApp' });
export type ListedApp = z.infer<typeof ListedApp>;
