import { z } from 'zod';
import { Action } from '../jobs/actions.js';
import { StepOptions } from '../jobs/options.js';
import { NextCall } from '../next-call.js';
import { ChangeView } from '../timeline/changes.js';
import { FindingCause } from './causes.js';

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
    /** Why `next` is a plan, if the repair itself is one that an agent may only propose. */
    objection: z.string().optional(),
  })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof Finding>;

/** What would mend a finding, whoever may do it. */
export const Remedy = z.object({
  appId: z.string(),
  action: Action,
  options: StepOptions,
  /** Why an agent can only propose it. */
  objection: z.string().optional(),
});
export type Remedy = z.infer<typeof Remedy>;
