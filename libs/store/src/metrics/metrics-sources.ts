import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { MetricsSettings } from '#contracts';
import { Database } from '../database/database.js';
import { json } from '../database/fragments.js';
import type { Owned } from '../events/stream.js';

export interface StoredMetricsSource {
  settings: MetricsSettings;
  /** All of it as a person gave it, with its secret. */
  sealed: string;
}

/** Each environment's Prometheus. */
@Injectable()
export class MetricsSources {
  constructor(private readonly database: Database) {}

  find({ id, organizationId }: Owned): Promise<StoredMetricsSource | undefined> {
    return this.database.row(sql`
      SELECT settings, sealed FROM metrics_sources
      WHERE environment_id = ${id} AND organization_id = ${organizationId}`);
  }

  save({ id, organizationId }: Owned, { settings, sealed }: StoredMetricsSource): Promise<void> {
    return this.database.run(sql`
      INSERT INTO metrics_sources (environment_id, organization_id, settings, sealed)
      VALUES (${id}, ${organizationId}, ${json(settings)}, ${sealed})
      ON CONFLICT (environment_id) DO UPDATE SET settings = excluded.settings, sealed = excluded.sealed`);
  }

  remove({ id }: Owned): Promise<void> {
    return this.database.run(sql`DELETE FROM metrics_sources WHERE environment_id = ${id}`);
  }
}
