import { type AppEvent, Refusal } from '#contracts';
import type { App, ChangeRequest, Decision } from '#domain';
import type { Execution } from '../execution/execution.js';

type Verdict<Outcome> = Decision<AppEvent, Outcome> | Refusal;

type Rule<Outcome> = (
  app: App,
  request: ChangeRequest,
) => Verdict<Outcome> | Promise<Verdict<Outcome>>;

/** What every change to an app has in common: lock it, ask a rule, append. */
export async function changeApp<Outcome>(
  execution: Execution,
  ref: string,
  rule: Rule<Outcome>,
): Promise<Outcome | Refusal> {
  const locked = await execution.lockApp(ref);
  if (locked instanceof Refusal) return locked;
  const decision = await rule(locked.stream.state, locked.request);
  if (decision instanceof Refusal) return decision;
  execution.append(locked.stream, decision.events);
  return decision.outcome;
}
