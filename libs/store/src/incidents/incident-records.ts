import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { AuditView, IncidentEvent, IncidentView, JobView, Recorded } from '#contracts';
import { type Incident, type Plan, spanOf } from '#domain';
import { Database } from '../database/database.js';
import { andIf } from '../database/fragments.js';
import { EventRow } from '../events/event-row.js';
import { upcast } from '../events/upcast.js';
import { Jobs } from '../jobs/jobs.js';
import { INCIDENTS } from './incident-streams.js';

const MOST = { incidents: 20, events: 200, jobs: 50, plans: 20, calls: 500 };
/** Of one connection's calls of one tool: the first and the last. */
const SAME_CALLS = 40;

export type CallRecord = Pick<AuditView, 'tool' | 'outcome' | 'reason' | 'jobId'> &
  Pick<Recorded<IncidentEvent>, 'actor'> & { at: Date };

/** All that is on record of an app during an incident, but for the timeline of its specs. */
export interface IncidentRecord {
  /** Its own, and those of the app's other incidents of that time. */
  events: { incident: Incident; event: Recorded<IncidentEvent> }[];
  jobs: JobView[];
  plans: Plan[];
  calls: CallRecord[];
  incomplete: boolean;
}

/** For people only: it asks about no grant. */
@Injectable()
export class IncidentRecords {
  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
  ) {}

  async of(organizationId: string, incident: IncidentView): Promise<IncidentRecord> {
    const { id, appId } = incident;
    const span = spanOf(incident);
    const { since, until } = span;

    const incidents = await this.database.rows<{ id: string; state: Incident }>(sql`
      SELECT id, state FROM incidents
      WHERE app_id = ${appId} AND (open OR (state ->> 'resolvedAt')::timestamptz >= ${since} OR id = ${id})
        ${andIf(until, (time) => sql`(state ->> 'openedAt')::timestamptz <= ${time}`)}
      ORDER BY id = ${id} DESC, escalated DESC, id LIMIT ${MOST.incidents}`);
    const ids = incidents.map((each) => each.id);
    // The first and the last of a stream say most, so a flood of escalations must not push those out.
    const rows = await this.database
      .table(EventRow)
      .createQueryBuilder('event')
      .where('event.streamId = ANY(:ids)', { ids })
      .orderBy(`event.type = 'incident.escalated'`)
      .addOrderBy('event.version')
      .limit(MOST.events)
      .getMany();
    const events = incidents.flatMap(({ state }) =>
      rows
        .filter(({ streamId }) => streamId === state.id)
        .sort((one, other) => one.version - other.version)
        // The stream is an incident's.
        .map((row) => ({
          incident: state,
          event: upcast(INCIDENTS, row, state) as Recorded<IncidentEvent>,
        })),
    );

    const jobs = await this.jobs.during({ organizationId }, appId, span, MOST.jobs);
    const plans = await this.database.rows<{ state: Plan }>(sql`
      SELECT state FROM plans
      WHERE organization_id = ${organizationId} AND state -> 'basis' ? ${appId}
        AND (state ->> 'createdAt')::timestamptz BETWEEN ${since} AND coalesce(${until ?? null}::timestamptz, 'infinity')
      ORDER BY id DESC LIMIT ${MOST.plans}`);

    const targets = [
      appId,
      ...ids,
      ...jobs.map((job) => job.id),
      ...plans.map(({ state }) => state.id),
    ];
    // An agent that waits all night must not push the morning out.
    const calls = await this.database.rows<CallRecord & { thinned: boolean }>(sql`
      SELECT at, actor, tool, outcome, reason, "jobId", place + "fromEnd" - 1 > ${SAME_CALLS} AS thinned FROM (
        SELECT id, at, actor, tool, outcome, reason, job_id AS "jobId",
          row_number() OVER same AS place, count(*) OVER (same ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS "fromEnd"
        FROM audit
        WHERE organization_id = ${organizationId} AND at >= ${since} ${andIf(until, (time) => sql`at <= ${time}`)}
          AND (target = ANY(${targets}::text[]) OR tool IN ('pause_agents', 'resume_agents'))
        WINDOW same AS (PARTITION BY connection_id, tool, outcome ORDER BY at, id)
      ) AS calls
      WHERE least(place, "fromEnd") <= ${SAME_CALLS / 2} ORDER BY at, id LIMIT ${MOST.calls}`);

    const lengths = { incidents, events, jobs, plans, calls };
    return {
      events,
      jobs,
      plans: plans.map(({ state }) => state),
      calls,
      incomplete:
        calls.some(({ thinned }) => thinned) ||
        Object.entries(MOST).some(
          ([kind, most]) => lengths[kind as keyof typeof MOST].length >= most,
        ),
    };
  }
}
