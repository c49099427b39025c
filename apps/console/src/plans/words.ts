import type { Plan } from '../api/types';
import type { StatusLook } from '../ui/status';

export type Step = Plan['steps'][number];

export const PLAN_STATUSES: Record<Plan['status'], StatusLook> = {
  open: { tone: 'warn', label: 'Awaits approval' },
  applying: { tone: 'busy', label: 'Applying' },
  applied: { tone: 'good', label: 'Applied' },
  failed: { tone: 'bad', label: 'Failed' },
  replaced: { tone: 'idle', label: 'Replaced' },
  dismissed: { tone: 'idle', label: 'Dismissed' },
};

export const lookOf = ({ stale, status }: Plan): StatusLook =>
  stale ? { tone: 'idle', label: 'Out of date' } : PLAN_STATUSES[status];

/** Empty for a plan that is out of date, since nobody can apply that. */
export const warningsOf = ({ stale, warnings = [] }: Plan): string =>
  stale ? '' : warnings.join(' ');

export const STEP_STATUSES: Record<Step['status'], StatusLook> = {
  waiting: { tone: 'idle', label: 'Waiting' },
  running: { tone: 'busy', label: 'In progress' },
  done: { tone: 'good', label: 'Done' },
  failed: { tone: 'bad', label: 'Failed' },
  skipped: { tone: 'idle', label: 'Not run' },
};
