import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import { Database } from '../database/database.js';
import type { Owned } from '../events/stream.js';

@Injectable()
export class WaitingPlans {
  constructor(private readonly database: Database) {}

  /** Those that people should be reminded of. One from an earlier day, as after a restore, is no news. */
  due(): Promise<Owned[]> {
    return this.database.rows(sql`
      SELECT id, organization_id AS "organizationId" FROM plans
      WHERE status = 'open' AND state -> 'reminded' IS NULL
        AND now() - (state ->> 'createdAt')::timestamptz BETWEEN interval '30 minutes' AND interval '1 day'`);
  }
}
