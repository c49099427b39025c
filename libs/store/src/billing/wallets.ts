import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { LedgerEntry, Page, PageQuery, WalletView } from '#contracts';
import { type App, type Balances, missingFor } from '#domain';
import { APP_PATH, APPS_IN_PLACE } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { andIf, page } from '../database/fragments.js';

const PERIOD_END = sql`(apps.state #>> '{billing,periodEnd}') COLLATE "C"`;
const CURRENCY = sql`(apps.state #>> '{billing,currency}')`;

@Injectable()
export class Wallets {
  constructor(private readonly database: Database) {}

  async view(organizationId: string): Promise<WalletView> {
    const row = await this.database.row<{ balances: Balances }>(sql`
      SELECT state -> 'balances' AS balances FROM wallets WHERE organization_id = ${organizationId}`);
    const balances = row?.balances ?? {};
    const unpaid = await this.database.rows<WalletView['unpaid'][number]>(sql`
      SELECT jsonb_build_object('id', apps.id, 'path', ${APP_PATH}) AS app,
        ${CURRENCY} AS currency, apps.state #> '{billing,monthlyPrice}' AS amount
      FROM ${APPS_IN_PLACE}
      WHERE apps.organization_id = ${organizationId} AND apps.state ->> 'state' = 'unpaid'
        AND ${CURRENCY} IS NOT NULL
      ORDER BY ${PERIOD_END}, apps.id`);
    return {
      balances: Object.entries(balances).map(([currency, amount]) => ({ currency, amount })),
      currencies: await this.currencies(organizationId),
      unpaid,
      missing: missingFor(unpaid, balances),
    };
  }

  /** Those that the organization's apps are billed in, the most used first. */
  async currencies(organizationId: string): Promise<string[]> {
    const rows = await this.database.rows<{ currency: string }>(sql`
      SELECT ${CURRENCY} AS currency FROM apps
      WHERE organization_id = ${organizationId} AND ${CURRENCY} IS NOT NULL
      GROUP BY currency ORDER BY count(*) DESC, currency`);
    return rows.map(({ currency }) => currency);
  }

  async ledger(organizationId: string, { limit, cursor }: PageQuery): Promise<Page<LedgerEntry>> {
    const rows = await this.database.rows<{ entry: LedgerEntry }>(sql`
      SELECT entry FROM ledger WHERE organization_id = ${organizationId}
        ${andIf(cursor, (position) => sql`position < ${position}::bigint`)}
      ORDER BY position DESC LIMIT ${limit + 1}`);
    return page(
      rows.map(({ entry }) => entry),
      limit,
      ({ id }) => id,
    );
  }

  async topUpWith(organizationId: string, reference: string): Promise<LedgerEntry | undefined> {
    const row = await this.database.row<{ entry: LedgerEntry }>(sql`
      SELECT entry FROM ledger WHERE organization_id = ${organizationId} AND reference = ${reference}`);
    return row?.entry;
  }

  /** Of all organizations: apps that are unpaid or run past their period, the longest due first. */
  appsToBill(at: string): Promise<{ app: App; balances: Balances }[]> {
    return this.database.rows(sql`
      SELECT apps.state AS app, coalesce(wallets.state -> 'balances', '{}') AS balances
      FROM apps LEFT JOIN wallets USING (organization_id)
      WHERE apps.state ->> 'state' = 'unpaid'
        OR (apps.state ->> 'state' = 'running' AND ${PERIOD_END} <= ${at})
      ORDER BY ${PERIOD_END}, apps.id`);
  }
}
