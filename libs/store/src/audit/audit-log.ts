import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { AuditFilter, AuditOutcome, AuditView, CallCounts, Page, PageQuery } from '#contracts';
import { lastPathOf } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { actorView, andIf, json, page } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import { together } from '../database/together.js';
import { AuditProbe } from './audit-probe.js';
import { type AuditEntry, ENTRY_COLUMNS } from './entry.js';

@Injectable()
export class AuditLog {
  /** Rows of concurrent calls share a commit. Not for use in a transaction. */
  readonly commit = together(async (entries: readonly AuditEntry[]): Promise<void[]> => {
    await this.add(entries).catch((error: unknown) => {
      this.probe.noteFailure();
      throw error;
    });
    return entries.map(() => undefined);
  });

  readonly probe: AuditProbe;

  constructor(private readonly database: Database) {
    this.probe = new AuditProbe(database);
  }

  async add(entries: readonly AuditEntry[]): Promise<void> {
    await this.database.write(
      prepared(sql`
      INSERT INTO audit (organization_id, call_id, at, actor, connection_id, key_id, tool, target,
        outcome, reason, duration_ms, job_id, detail, count)
      SELECT * FROM jsonb_to_recordset(${json(entries)}) AS entry (
        "organizationId" text, "callId" text, at timestamptz, actor jsonb, "connectionId" text,
        "keyId" text, tool text, target text, outcome text, reason text, "durationMs" integer,
        "jobId" text, detail text, count integer)`),
    );
    this.database.announce('audit');
  }

  async list(organizationId: string, query: AuditFilter & PageQuery): Promise<Page<AuditView>> {
    const path = query.target?.startsWith('app_')
      ? await this.appPath(organizationId, query.target)
      : undefined;
    const rows = await this.database.rows<Omit<AuditView, 'at'> & { at: Date }>(sql`
      SELECT ${ENTRY_COLUMNS}, ${actorView('actor')} AS actor FROM audit
      WHERE organization_id = ${organizationId}
        ${andIf(query.connection, (id) => sql`connection_id = ${id}`)}
        ${andIf(query.member, (id) => sql`actor ->> 'id' = ${id}`)}
        ${andIf(query.outcome, (outcome) => sql`outcome = ${outcome}`)}
        ${andIf(query.tool, (tool) => sql`tool = ${tool}`)}
        ${andIf(query.reason, (reason) => sql`reason = ${reason}`)}
        ${andIf(query.target, (target) => (path ? isAboutApp(target, path) : sql`target = ${target}`))}
        ${andIf(query.callId, (id) => sql`call_id = ${id}`)}
        ${andIf(query.since, (time) => sql`at >= ${new Date(time)}`)}
        ${andIf(query.until, (time) => sql`at < ${new Date(time)}`)}
        ${andIf(query.cursor, (id) => sql`id < ${id}::bigint`)}
      ORDER BY id DESC LIMIT ${query.limit + 1}`);
    const views = rows.map((row) => ({ ...row, at: row.at.toISOString() }));
    return page(views, query.limit, ({ id }) => id);
  }

  /** For each of the last 24 hours, oldest first. */
  async callsByHour(organizationId: string): Promise<CallCounts[]> {
    const total = (outcome: AuditOutcome): Sql =>
      sql`coalesce(sum(count) FILTER (WHERE outcome = ${outcome}), 0)::integer`;
    const rows = await this.database.rows<Omit<CallCounts, 'hour'> & { hour: Date }>(sql`
      SELECT hour, ${total('succeeded')} AS succeeded, ${total('refused')} AS refused, ${total('failed')} AS failed
      FROM generate_series(date_trunc('hour', now()) - interval '23 hours', now(), interval '1 hour') AS hour
      LEFT JOIN audit ON organization_id = ${organizationId} AND connection_id IS NOT NULL
        AND at >= hour AND at < hour + interval '1 hour'
      GROUP BY hour ORDER BY hour`);
    return rows.map((row) => ({ ...row, hour: row.hour.toISOString() }));
  }

  /** The connection's last calls, without the noise of those that a freeze or a budget turned away. */
  lastCalls(
    organizationId: string,
    connectionId: string,
    count: number,
  ): Promise<(Pick<AuditView, 'tool' | 'target' | 'outcome' | 'reason'> & { at: Date })[]> {
    return this.database.rows(sql`
      SELECT at, tool, target, outcome, reason FROM audit
      WHERE connection_id = ${connectionId} AND organization_id = ${organizationId}
        AND coalesce(reason, '') NOT IN ('frozen', 'rate-limit')
      ORDER BY id DESC LIMIT ${count}`);
  }

  /** Also of a deleted app. Undefined if the organization never had this one. */
  private async appPath(organizationId: string, appId: string): Promise<string | undefined> {
    const row = await this.database.row<{ path: string }>(sql`
      SELECT ${lastPathOf(sql`created.stream_id`)} AS path FROM events AS created
      WHERE stream_id = ${appId} AND version = 1 AND organization_id = ${organizationId}`);
    return row?.path;
  }
}

/**
 * True of a row about the app, or about a variable, job, check or incident of it. A refused call
 * has whatever the caller named as its target, which may be the app's path or its name.
 */
const isAboutApp = (id: string, path: string): Sql => sql`(
  split_part(target, '/', 1) = ${id}
  OR (outcome <> 'succeeded' AND target IN (${path}, ${path.slice(path.lastIndexOf('/') + 1)}))
  OR target IN (
    SELECT id FROM jobs WHERE app_id = ${id}
    UNION ALL SELECT id FROM checks WHERE app_id = ${id}
    UNION ALL SELECT id FROM incidents WHERE app_id = ${id}))`;
