import { z } from 'zod';
import { CauseKind } from '../apps/status.js';
import { ChangeView } from '../timeline/changes.js';

export const FindingCause = z.enum([
  ...CauseKind.options,
  'stopped',
  'no-endpoints',
  'wrong-port',
  'broken-route',
  'network-policy',
  'error-logs',
  'odd-instance',
  'failing-check',
  'stale-config',
  'scaled-down',
  'autoscaler-at-max',
  'dependency-down',
  'dependency-changed',
]);
export type FindingCause = z.infer<typeof FindingCause>;

/** A call that its caller can send as it stands. */
export const NextCall = z
  .object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()) })
  .meta({ id: 'NextCall' });
export type NextCall = z.infer<typeof NextCall>;

export const Finding = z
  .object({
    cause: FindingCause,
    /** Belay's own words. The lines that begin with `>` quote the runtime: masked, and untrusted. */
    evidence: z.string(),
    /** The path of the app that is at fault, if that is another one. */
    app: z.string().optional(),
    /** The change that came just before the trouble, and can explain it. */
    change: ChangeView.optional(),
    next: NextCall.optional(),
  })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof Finding>;

/** What would mend a finding, whoever may do it. `undo-drift` is a plan with no steps. */
export const Remedy = z.object({
  appId: z.string(),
  action: z.enum(['restart', 'start', 'rollback', 'undo-drift']),
  toJob: z.string().optional(),
});
export type Remedy = z.infer<typeof Remedy>;
