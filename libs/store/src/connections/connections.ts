import { Injectable } from '@nestjs/common';
import sql, { raw, type Sql } from 'sql-template-tag';
import {
  type ConnectionView,
  type Grant,
  notFound,
  type Page,
  type PageQuery,
  type Refusal,
} from '#contracts';
import { changesInLastHour, type Connection, statusOf } from '#domain';
import { Database } from '../database/database.js';
import { andIf, page } from '../database/fragments.js';

interface ConnectionRow {
  state: Connection;
  rateLimitedLastHour: number;
  makerSuspended: boolean;
}

@Injectable()
export class Connections {
  constructor(private readonly database: Database) {}

  async find(organizationId: string, id: string): Promise<ConnectionView | Refusal> {
    const [found] = await this.select(organizationId, sql`AND id = ${id}`);
    return found ?? notFound('connection');
  }

  async list(organizationId: string, { limit, cursor }: PageQuery): Promise<Page<ConnectionView>> {
    const found = await this.select(
      organizationId,
      sql`${andIf(cursor, (id) => sql`id < ${id}`)} ORDER BY id DESC LIMIT ${limit + 1}`,
    );
    return page(found, limit, ({ id }) => id);
  }

  async madeBy(organizationId: string, userId: string): Promise<string[]> {
    const rows = await this.database.rows<{ id: string }>(sql`
      SELECT id FROM connections
      WHERE organization_id = ${organizationId} AND NOT revoked AND state ->> 'createdBy' = ${userId}
      ORDER BY id`);
    return rows.map(({ id }) => id);
  }

  /** Those whose grant names this project or environment, revoked ones too. */
  async granted(
    organizationId: string,
    kind: 'projects' | 'environments',
    id: string,
  ): Promise<string[]> {
    const rows = await this.database.rows<{ id: string }>(sql`
      SELECT id FROM connections
      WHERE organization_id = ${organizationId} AND state -> 'grant' -> ${kind}::text ? ${id}
      ORDER BY id`);
    return rows.map((row) => row.id);
  }

  /** The ids in a grant that name nothing in the organization. */
  async unknownIds(organizationId: string, grant: Grant): Promise<string[]> {
    const missing = (table: keyof Grant): Sql => sql`(
      SELECT unnest(${grant[table]}::text[]) AS id
      EXCEPT SELECT id FROM ${raw(table)}
      WHERE organization_id = ${organizationId} AND id = ANY(${grant[table]}))`;
    const rows = await this.database.rows<{ id: string }>(
      sql`${missing('projects')} UNION ${missing('environments')} UNION ${missing('apps')}
        UNION ${missing('models')}`,
    );
    return rows.map(({ id }) => id).sort();
  }

  private async select(organizationId: string, rest: Sql): Promise<ConnectionView[]> {
    const rows = await this.database.rows<ConnectionRow>(sql`
      SELECT state, (
        SELECT coalesce(sum(count), 0)::integer FROM audit
        WHERE connection_id = connections.id AND reason = 'rate-limit'
          AND at > now() - interval '1 hour'
      ) AS "rateLimitedLastHour", NOT revoked AND EXISTS (
        SELECT FROM users WHERE users.id = state ->> 'createdBy' AND suspension IS NOT NULL
      ) AS "makerSuspended"
      FROM connections WHERE organization_id = ${organizationId} ${rest}`);
    const now = new Date().toISOString();
    return rows.map(({ state, rateLimitedLastHour, makerSuspended }) => {
      const { id, agent, name, role, grant, limits, oauth, frozenAt, createdBy, createdAt } = state;
      return {
        id,
        agent,
        name,
        role,
        grant,
        limits,
        oauth,
        frozenAt,
        passedLimit: state.passedLimit,
        createdBy,
        createdAt,
        status: makerSuspended ? 'suspended' : statusOf(state),
        makerSuspended,
        changesLastHour: changesInLastHour(state, now).length,
        rateLimitedLastHour,
      };
    });
  }
}
