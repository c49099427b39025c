import type { Refusal } from '#contracts';
import { describeChanges, guardRefusal, guardsOf, loosenedGuard } from '#domain';
import type { Execution } from './execution.js';

/**
 * Notes for the audit row how a member's command would change apps' guards, and refuses a key that
 * may not loosen one. It looks at the result, so it holds for every command that there is.
 */
export function checkAppGuards(execution: Execution): Refusal | undefined {
  if (execution.principal.type !== 'member') return undefined;
  for (const { original, state } of execution.apps) {
    const [before, after] = [guardsOf(original), guardsOf(state)];
    execution.addDetail(describeChanges(before, after));
    const refusal = guardRefusal(execution.principal, loosenedGuard(before, after));
    if (refusal) return refusal;
  }
  return undefined;
}
