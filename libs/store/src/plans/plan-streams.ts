import sql from 'sql-template-tag';
import type { PlanEvent } from '#contracts';
import { connectionIdOf, evolvePlan, type Plan, planNotification } from '#domain';
import { json } from '../database/fragments.js';
import type { StreamKind } from '../events/stream.js';

export const PLANS: StreamKind<Plan, PlanEvent> = {
  table: 'plans',
  views: [],
  stateVersion: 1,
  first: 'plan.requested',
  evolve: evolvePlan,
  notification: planNotification,
  project: (applied) =>
    applied.slice(-1).map(({ state: plan, version }) => {
      return sql`
        INSERT INTO plans (id, organization_id, environment_id, connection_id, status, version, state, state_version)
        VALUES (${plan.id}, ${plan.organizationId}, ${plan.environment.id},
          ${connectionIdOf(plan.requestedBy) ?? null}, ${plan.status}, ${version}, ${json(plan)},
          ${PLANS.stateVersion})
        ON CONFLICT (id) DO UPDATE
        SET status = excluded.status, version = excluded.version, state = excluded.state`;
    }),
};
