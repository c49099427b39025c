import { z } from 'zod';
import { CauseKind } from '../apps/status.js';

export const FindingCause = z.enum([
  ...CauseKind.options,
  'stopped',
  'no-endpoints',
  'wrong-port',
  'broken-route',
  'network-policy',
  'error-logs',
  'odd-instance',
  'stale-config',
  'scaled-down',
  'autoscaler-at-max',
  'dependency-down',
  'dependency-changed',
]);
export type FindingCause = z.infer<typeof FindingCause>;
