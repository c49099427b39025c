import { z } from 'zod';
import { MaskedText } from '../masked-text.js';

/** What an app should be. */
export const AppStatus = z.enum([
  'not_deployed',
  'running',
  'stopped',
  'expired',
  'unpaid',
  'deleting',
]);
export type AppStatus = z.infer<typeof AppStatus>;

/** What its runtime shows. */
export const Health = z.enum(['healthy', 'degraded', 'down', 'unknown']);
export type Health = z.infer<typeof Health>;

export const CauseKind = z.enum([
  'crash-loop',
  'out-of-memory',
  'cannot-start',
  'image-pull',
  'health-check',
  'init-container',
  'missing-config',
  'unschedulable',
  'checkout-failed',
  'build-failed',
  'deadline',
  'runtime-error',
  'volume',
  'quota',
  'pods-refused',
  'evicted',
  'node-down',
  'failing-check',
  'firing-alert',
  'run-failed',
  'port-taken',
]);
export type CauseKind = z.infer<typeof CauseKind>;

/** Why an app does not run as it should. */
export const Cause = z
  .object({ kind: CauseKind, exitCode: z.int().optional(), detail: MaskedText })
  .meta({ id: 'Cause' });
export type Cause = z.infer<typeof Cause>;
