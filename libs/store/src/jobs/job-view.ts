import type { ActorView, JobView } from '#contracts';
import type { Job, Scope } from '#domain';

export function jobView(scope: Scope, job: Job, actor: ActorView): JobView {
  const { id, kind, status, appId, steps, summary, cause, envVersion, createdAt, endedAt } = job;
  return {
    id,
    kind,
    status,
    appId,
    actor,
    approval: job.approval,
    hold: job.hold,
    version: job.release?.version ?? null,
    steps,
    summary,
    cause,
    envVersion,
    finding: job.finding,
    differences: scope.grant ? undefined : job.repair?.differences,
    createdAt,
    endedAt,
    ...noteFor(scope, job.note),
  };
}

/** Notes are masked, so an agent that read its own back could test guesses at a secret. */
export const noteFor = (scope: Scope, note: string | null = null): { note?: string | null } =>
  scope.grant ? {} : { note };
