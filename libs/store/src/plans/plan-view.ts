import type { ActorView, JobBrief, PlanView, StepView } from '#contracts';
import {
  type ChangeCounts,
  changedApps,
  isOpen,
  type Plan,
  planWarnings,
  type Requester,
  type Scope,
} from '#domain';
import { noteFor } from '../jobs/job-view.js';

export interface PlanRow {
  plan: Plan;
  requestedBy: ActorView;
  counts: ChangeCounts;
  jobs: JobBrief[];
  /** It may have been renamed since the plan was made. Null if it has been deleted. */
  environmentPath: string | null;
  /** Only for people, and only while the plan is open. */
  requester: Requester | null;
}

export function planView(scope: Scope, row: PlanRow): PlanView {
  const { plan, requestedBy, counts, jobs, requester } = row;
  const { id, status, environment, undoesDrift, decidedBy, replacedBy, summary } = plan;
  const path = row.environmentPath ?? environment.path;
  const steps = plan.steps.map(({ app, action, changes, repair, note }, index): StepView => {
    const job = jobs.find((each) => each.id === plan.jobIds[index]) ?? null;
    return {
      app: { ...app, path: path + app.path.slice(app.path.lastIndexOf('/')) },
      action,
      // A person who is to approve it also sees what is outside the agent's grant.
      changes: repair && !scope.grant ? { ...changes, differences: repair.differences } : changes,
      status: statusOf(plan, index, job),
      job,
      ...noteFor(scope, note),
    };
  });
  return {
    id,
    status,
    environment: { ...environment, path },
    undoesDrift,
    stale: status === 'open' && changedApps(plan, counts).length > 0,
    warnings: requester ? planWarnings(plan, requester) : undefined,
    steps,
    requestedBy,
    decidedBy,
    replacedBy,
    summary,
    ...noteFor(scope, plan.note),
    createdAt: plan.createdAt,
    endedAt: plan.endedAt,
  };
}

function statusOf(
  { jobIds, endedAt }: Plan,
  index: number,
  job: JobBrief | null,
): StepView['status'] {
  if (index >= jobIds.length) return endedAt ? 'skipped' : 'waiting';
  if (job && isOpen(job)) return 'running';
  return !job || job.status === 'succeeded' ? 'done' : 'failed';
}
