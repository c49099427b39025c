import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import { Database } from '../database/database.js';
import type { Owned } from '../events/stream.js';

/** What each repair writes, sealed. It is kept for as long as the specs that it comes from. */
@Injectable()
export class RepairEdits {
  constructor(private readonly database: Database) {}

  put({ id: appId, organizationId }: Owned, id: string, sealed: string): Promise<void> {
    return this.database.run(sql`
      INSERT INTO repair_edits (id, organization_id, app_id, sealed)
      VALUES (${id}, ${organizationId}, ${appId}, ${sealed})`);
  }

  async find({ id: appId, organizationId }: Owned, id: string): Promise<string | undefined> {
    const row = await this.database.row<{ sealed: string }>(sql`
      SELECT sealed FROM repair_edits
      WHERE id = ${id} AND app_id = ${appId} AND organization_id = ${organizationId}`);
    return row?.sealed;
  }

  forgetOld(): Promise<void> {
    return this.database.run(
      sql`DELETE FROM repair_edits WHERE created_at < now() - interval '30 days'`,
    );
  }
}
