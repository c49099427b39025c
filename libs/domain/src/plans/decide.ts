import { type PlanEnded, type PlanEvent, Refusal } from '#contracts';
import type { Plan } from './plan.js';

/** By app id. An app that has been deleted has none. */
export type ChangeCounts = Record<string, number | undefined>;

const CLOSED: Record<Exclude<Plan['status'], 'open'>, string> = {
  applying: 'is already being applied',
  applied: 'has already been applied',
  failed: 'has already been applied, and failed',
  replaced: 'has been replaced by a newer one',
  dismissed: 'has been dismissed',
};

const closed = ({ status }: Plan): Refusal | undefined =>
  status === 'open' ? undefined : new Refusal('plan-closed', `The plan ${CLOSED[status]}.`);

/** The paths of the apps that somebody else has changed since the plan was made. */
export const changedApps = ({ steps, basis }: Plan, counts: ChangeCounts): string[] => [
  ...new Set(
    steps.filter(({ app }) => counts[app.id] !== basis[app.id]).map(({ app }) => app.path),
  ),
];

export function decideApproval(plan: Plan, counts: ChangeCounts): PlanEvent[] | Refusal {
  const refusal = closed(plan);
  if (refusal) return refusal;
  const changed = changedApps(plan, counts);
  if (changed.length === 0) return [{ type: 'plan.approved' }];
  const message = `The plan is out of date: ${changed.join(', ')} changed after it was made.`;
  return new Refusal('plan-stale', message);
}

export interface OpenPlan {
  id: string;
  connectionId: string | null;
  appIds: string[];
}

/**
 * The ids of the open plans that a new one takes the place of.
 *
 * @param room the environment's `openPlans`
 */
export function decideReplacement(
  { connectionId, appIds }: Omit<OpenPlan, 'id'>,
  open: OpenPlan[],
  room: number,
): string[] | Refusal {
  const isOwn = (plan: OpenPlan): boolean =>
    plan.connectionId === connectionId && plan.appIds.some((id) => appIds.includes(id));
  const replaced = room === 1 ? open : open.filter(isOwn);
  if (replaced.length > 0 || open.length < room) return replaced.map(({ id }) => id);
  return new Refusal(
    'plan-limit',
    `The environment already has ${room} open plans, which is as many as it may.`,
    { advice: 'A person must apply or dismiss one first. If this cannot wait, use escalate.' },
  );
}

/** Asking for what already holds is no error: two people may answer the same e-mail. */
export const decideDismissal = (plan: Plan): PlanEvent[] | Refusal =>
  plan.status === 'dismissed' ? [] : (closed(plan) ?? [{ type: 'plan.dismissed' }]);

/** @param step counted from one */
export const failedAt = (step: number, why: string | null): PlanEnded => ({
  type: 'plan.ended',
  status: 'failed',
  summary: `Stopped at step ${step}. ${why}`,
});
