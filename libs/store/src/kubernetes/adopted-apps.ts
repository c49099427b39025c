import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import { Database } from '../database/database.js';

const ADOPTED = sql`state #>> '{runtime,kind}' = 'kubernetes'`;

export interface Claim {
  appId: string;
  organizationId: string;
  cluster: string;
  workload: string;
  uid: string;
}

/** Clusters are shared, so these queries alone look across organizations. */
@Injectable()
export class AdoptedApps {
  constructor(private readonly database: Database) {}

  /** The apps in namespaces of this name, in any cluster. */
  claims(namespace: string): Promise<Claim[]> {
    return this.database.rows(sql`
      SELECT id AS "appId", organization_id AS "organizationId",
        state #>> '{runtime,cluster}' AS cluster, state #>> '{runtime,workload}' AS workload,
        state #>> '{workload,facts,uid}' AS uid
      FROM apps WHERE ${ADOPTED} AND state #>> '{runtime,namespace}' = ${namespace}`);
  }

  /** Keeps the answer true until the transaction ends. */
  async lockClaims(namespace: string): Promise<Claim[]> {
    await this.database.lock(`namespace:${namespace}`);
    return this.claims(namespace);
  }
}
