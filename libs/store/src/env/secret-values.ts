import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import { In } from 'typeorm';
import { Database } from '../database/database.js';
import { json } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import type { Owned } from '../events/stream.js';
import { SecretValueRow } from './secret-value-row.js';

/** Begins the id of a value that the mask has learnt from a runtime, and that may be marked plain. */
export const MARKABLE = 'mrk_';

@Injectable()
export class SecretValues {
  constructor(private readonly database: Database) {}

  add(rows: SecretValueRow[]): Promise<void> {
    return this.database.write(prepared(insertion(rows)));
  }

  /** Leaves out the rows whose ids are there already. */
  async addNew(rows: SecretValueRow[]): Promise<void> {
    if (rows.length > 0) await this.database.run(sql`${insertion(rows)} ON CONFLICT DO NOTHING`);
  }

  find({ id, organizationId }: Owned, ids: string[]): Promise<SecretValueRow[]> {
    return this.database.rows(
      prepared(sql`
      SELECT id, organization_id AS "organizationId", app_id AS "appId", env_version AS "envVersion",
        name, sealed, by_agent AS "byAgent", plain
      FROM secret_values
      WHERE id = ANY((SELECT ${ids}::text[])::text[]) AND app_id = ${id} AND organization_id = ${organizationId}`),
    );
  }

  all(app: Owned): Promise<SecretValueRow[]> {
    return this.database.table(SecretValueRow).findBy(of(app));
  }

  /**
   * The ids of all that the mask must hide, oldest first. The `key` changes when a value becomes
   * plain or stops being so. While it stays the same, ids are only ever added.
   */
  async index({ id, organizationId }: Owned): Promise<{ key: string; ids: string[] }> {
    const row = await this.database.row<Record<'plain' | 'secret', string | null>>(
      prepared(sql`
      SELECT md5(string_agg(id, ',' ORDER BY id) FILTER (WHERE plain)) AS plain,
        string_agg(id, ',' ORDER BY env_version, id COLLATE "C") FILTER (WHERE NOT plain) AS secret
      FROM secret_values WHERE app_id = ${id} AND organization_id = ${organizationId}`),
    );
    return { key: `${id} ${row?.plain}`, ids: row?.secret?.split(',') ?? [] };
  }

  isPlain(app: Owned, valueId: string): Promise<boolean> {
    return this.database.table(SecretValueRow).existsBy({ ...of(app), id: valueId, plain: true });
  }

  async markPlain(app: Owned, ids: string[]): Promise<void> {
    await this.database.table(SecretValueRow).update({ ...of(app), id: In(ids) }, { plain: true });
  }

  /** Every value that a ConfigMap has given this variable. */
  markMarkablePlain({ id, organizationId }: Owned, name: string): Promise<void> {
    return this.database.run(sql`
      UPDATE secret_values SET plain = true
      WHERE app_id = ${id} AND organization_id = ${organizationId} AND name = ${name}
        AND starts_with(id, ${MARKABLE})`);
  }

  async markSecret(app: Owned, name: string): Promise<void> {
    await this.database.table(SecretValueRow).update({ ...of(app), name }, { plain: false });
  }
}

const insertion = (rows: SecretValueRow[]): Sql => sql`
  INSERT INTO secret_values (id, organization_id, app_id, env_version, name, sealed, by_agent, plain)
  SELECT * FROM jsonb_to_recordset(${json(rows)}) AS value (
    id text, "organizationId" text, "appId" text, "envVersion" integer, name text, sealed text,
    "byAgent" boolean, plain boolean)`;

const of = ({ id, organizationId }: Owned): Pick<SecretValueRow, 'appId' | 'organizationId'> => ({
  appId: id,
  organizationId,
});
