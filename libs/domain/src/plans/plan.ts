import type {
  Actor,
  MaskedText,
  Notification,
  PlanEvent,
  PlanRequested,
  PlanStatus,
  PlanStep,
  Recorded,
} from '#contracts';

export interface Plan extends Pick<
  PlanRequested,
  'environment' | 'steps' | 'undoesDrift' | 'basis'
> {
  id: string;
  organizationId: string;
  status: PlanStatus;
  /** One for each step that has been taken. */
  jobIds: (string | null)[];
  requestedBy: Actor;
  decidedBy: { id: string; name: string } | null;
  replacedBy: string | null;
  notified: boolean;
  reminded?: true;
  summary: string | null;
  note: MaskedText | null;
  createdAt: string;
  endedAt: string | null;
}

export const nextStepOf = ({ steps, jobIds }: Plan): PlanStep | undefined => steps[jobIds.length];

export function evolvePlan(plan: Plan | undefined, event: Recorded<PlanEvent>): Plan {
  if (event.type === 'plan.requested') return requested(event);
  if (!plan) throw new Error(`${event.type} came before plan.requested`);
  const { actor, at: endedAt } = event;
  const decidedBy = actor.type === 'member' ? { id: actor.id, name: actor.name } : null;

  switch (event.type) {
    case 'plan.replaced':
      return { ...plan, status: 'replaced', replacedBy: event.by, endedAt };
    case 'plan.reminded':
      return { ...plan, reminded: true };
    case 'plan.dismissed':
      return { ...plan, status: 'dismissed', decidedBy, endedAt };
    case 'plan.approved':
      return { ...plan, status: 'applying', decidedBy };
    case 'plan.stepped':
      return {
        ...plan,
        jobIds: [...plan.jobIds, event.jobId],
        basis: { ...plan.basis, ...event.basis },
      };
    case 'plan.ended':
      return { ...plan, status: event.status, summary: event.summary ?? null, endedAt };
  }
}

function requested(event: Recorded<PlanRequested>): Plan {
  const { planId: id, organizationId, environment, steps, undoesDrift, basis } = event;
  return {
    id,
    organizationId,
    environment,
    steps,
    undoesDrift,
    basis,
    status: 'open',
    jobIds: [],
    requestedBy: event.actor,
    decidedBy: null,
    replacedBy: null,
    notified: event.notifies,
    summary: null,
    note: event.note ?? null,
    createdAt: event.at,
    endedAt: null,
  };
}

export function planNotification(plan: Plan, event: PlanEvent): Notification | undefined {
  if (event.type !== 'plan.requested' && event.type !== 'plan.reminded') return undefined;
  const { id, environment, requestedBy: actor } = plan;
  const steps = plan.steps.map(({ app, action, changes, note }) => ({
    app,
    action,
    changes,
    note,
  }));
  return {
    type: 'plan.requested',
    plan: { id, environment: environment.path, steps, actor, note: plan.note ?? undefined },
    reminder: plan.reminded,
  };
}
