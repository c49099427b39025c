import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import { Database } from '../database/database.js';
import { andIf } from '../database/fragments.js';

export interface Claim {
  appId: string;
  workload: string;
}

export interface ClusterNamespace {
  /** All the names that its cluster goes by. */
  clusters: string[];
  namespace: string;
}

const WORKLOAD = sql`state #>> '{runtime,workload}'`;

/** As the index `apps_by_workload` has it. */
const appsIn = (cluster: Sql, namespace: string): Sql => sql`
  apps WHERE state #>> '{runtime,kind}' = 'kubernetes'
    AND state #>> '{runtime,cluster}' = ${cluster} AND state #>> '{runtime,namespace}' = ${namespace}`;

/** Clusters are shared, so these queries alone look across organizations. */
@Injectable()
export class AdoptedApps {
  constructor(private readonly database: Database) {}

  /** @param workload only the app of this one */
  claims({ clusters, namespace }: ClusterNamespace, workload?: string): Promise<Claim[]> {
    return this.database.rows(sql`
      SELECT id AS "appId", ${WORKLOAD} AS workload FROM ${appsIn(sql`ANY(${clusters}::text[])`, namespace)}
      ${andIf(workload, (one) => sql`${WORKLOAD} = ${one}`)}`);
  }

  /** The organizations that have apps there. Under one name of the cluster there is only one, so one app tells. */
  async holders({ clusters, namespace }: ClusterNamespace): Promise<string[]> {
    const rows = await this.database.rows<{ id: string }>(sql`
      SELECT organization_id AS id FROM unnest(${clusters}::text[]) AS cluster,
      LATERAL (SELECT organization_id FROM ${appsIn(sql`cluster`, namespace)} ORDER BY ${WORKLOAD} LIMIT 1) AS first`);
    return rows.map(({ id }) => id);
  }

  /** Until the transaction ends, nobody else adopts in a namespace of this name. */
  lock(namespace: string): Promise<void> {
    return this.database.lock(`namespace:${namespace}`);
  }
}
