import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import {
  type IncidentDetail,
  type IncidentFilter,
  type IncidentView,
  type Page,
  type PageQuery,
  type Refusal,
} from '#contracts';
import { type Incident, incidentTitle, outOfScope, type Scope, spanOf } from '#domain';
import { APP_PATH, APPS_IN_PLACE } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { andIf, page } from '../database/fragments.js';
import { EnvChanges } from '../env/env-changes.js';
import { idAt } from '../ids.js';
import { Jobs } from '../jobs/jobs.js';
import { rowInScope, settingsFor } from './scope.js';

const CHANGES_SHOWN = 3;
const TRIES_SHOWN = 10;

const upTo = (last: number): PageQuery => ({ limit: CHANGES_SHOWN, cursor: String(last + 1) });

interface Row {
  incident: Incident;
  appPath: string | null;
}

/** Incidents, as they are shown. */
@Injectable()
export class Incidents {
  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
    private readonly envChanges: EnvChanges,
  ) {}

  async find(scope: Scope, id: string): Promise<IncidentDetail | Refusal> {
    const [row] = await this.select(scope, sql`AND id = ${id}`);
    if (!row) return outOfScope(scope, 'incident');
    const { incident } = row;
    const tried = await this.jobs.during(scope, incident.appId, spanOf(incident), TRIES_SHOWN);
    return { ...view(scope, row, await this.changesBefore(scope, incident)), tried };
  }

  async list(scope: Scope, query: IncidentFilter & PageQuery): Promise<Page<IncidentView>> {
    const rows = await this.select(
      scope,
      sql`
        ${andIf(query.appId, (id) => sql`app_id = ${id}`)}
        ${andIf(query.status, (status) => (status === 'open' ? sql`open` : sql`NOT open`))}
        ${andIf(query.source, (source) => sql`source = ${source}`)}
        ${andIf(query.escalated, (escalated) => sql`escalated = ${escalated}`)}
        ${andIf(query.after, (after) => sql`id > ${after.startsWith('inc_') ? after : idAt('inc', after)}`)}
        ${andIf(query.cursor, (id) => sql`id < ${id}`)}
        ORDER BY id DESC LIMIT ${query.limit + 1}`,
    );
    const { items: found, next } = page(rows, query.limit, ({ incident }) => incident.id);
    // One outage often opens many, which all came after the same changes.
    const changes = new Map<string, IncidentView['changes']>();
    const items: IncidentView[] = [];
    for (const row of found) {
      const key = `${row.incident.appId} ${row.incident.after.appVersion}`;
      const before = changes.get(key) ?? (await this.changesBefore(scope, row.incident));
      changes.set(key, before);
      items.push(view(scope, row, before));
    }
    return { items, next };
  }

  private select(scope: Scope, rest: Sql): Promise<Row[]> {
    return this.database.rows(sql`
      SELECT state AS incident,
        (SELECT ${APP_PATH} FROM ${APPS_IN_PLACE} WHERE apps.id = incidents.app_id) AS "appPath"
      FROM incidents WHERE ${rowInScope('incidents', scope)} ${rest}`);
  }

  /** They are read now, so a job that was open then shows how it ended. */
  private async changesBefore(
    scope: Scope,
    { appId, after }: Incident,
  ): Promise<IncidentView['changes']> {
    const jobs = await this.jobs.ofApp(scope, appId, upTo(after.appVersion));
    const env = await this.envChanges.list(scope, { id: appId }, upTo(after.envVersion));
    return { jobs: jobs.items, env: env.items };
  }
}

function view(
  scope: Scope,
  { incident, appPath }: Row,
  changes: IncidentView['changes'],
): IncidentView {
  const {
    organizationId: _known,
    after: _after,
    pagedBy: _pagedBy,
    check,
    escalation,
    ...facts
  } = incident;
  return {
    ...facts,
    appPath,
    title: incidentTitle(incident),
    check: check && settingsFor(scope, check),
    escalation:
      escalation && scope.grant
        ? { ...escalation, summary: undefined, findings: undefined }
        : escalation,
    changes,
  };
}
