import { type Action, type NextCall, requestPlan, type StepOptions } from '#contracts';
import type { App } from '../apps/app.js';

/** The call that proposes this one action. */
export const planCall = (
  { id, environmentId }: App,
  action: Action,
  options: StepOptions,
): NextCall => ({
  tool: requestPlan.name,
  arguments: { environment: environmentId, steps: [{ app: id, action, ...options }] },
});
