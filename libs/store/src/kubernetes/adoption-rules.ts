import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { Repository } from 'typeorm';
import {
  type AdoptionRuleView,
  type AdoptionStatus,
  notFound,
  type Page,
  type PageQuery,
  type Refusal,
} from '#contracts';
import { Database } from '../database/database.js';
import { json } from '../database/fragments.js';
import { newestFirst } from '../database/pages.js';
import type { Owned } from '../events/stream.js';
import { AdoptionRuleRow } from './adoption-rule-row.js';

@Injectable()
export class AdoptionRules {
  constructor(private readonly database: Database) {}

  private get table(): Repository<AdoptionRuleRow> {
    return this.database.table(AdoptionRuleRow);
  }

  list(
    where: { organizationId: string; environmentId?: string },
    query: PageQuery,
  ): Promise<Page<AdoptionRuleView>> {
    return newestFirst(this.table, where, query, adoptionRuleView);
  }

  async find({ id, organizationId }: Owned): Promise<AdoptionRuleRow | Refusal> {
    return (await this.table.findOneBy({ id, organizationId })) ?? notFound('adoption rule');
  }

  /** Of all organizations. */
  all(): Promise<AdoptionRuleRow[]> {
    return this.table.find({ order: { id: 'ASC' } });
  }

  /** Keeps the answer true until the transaction ends. */
  async lockAll(organizationId: string): Promise<AdoptionRuleRow[]> {
    await this.database.lock(`adoption-rules:${organizationId}`);
    return this.table.findBy({ organizationId });
  }

  async save(rule: AdoptionRuleRow): Promise<void> {
    await this.table.save(rule);
    this.database.announce('adoption_rules');
  }

  async remove(id: string): Promise<void> {
    await this.table.delete({ id });
    this.database.announce('adoption_rules');
  }

  /** False if the rule has changed or gone meanwhile. */
  async report({ id, version }: AdoptionRuleRow, status: AdoptionStatus): Promise<boolean> {
    const row = await this.database.row(sql`
      UPDATE adoption_rules SET status = ${json(status)}
      WHERE id = ${id} AND version = ${version} RETURNING id`);
    return row !== undefined;
  }
}

export const revised = (
  rule: AdoptionRuleRow,
  changes: Partial<Pick<AdoptionRuleRow, 'runtime' | 'exceptions'>>,
): AdoptionRuleRow => ({ ...rule, ...changes, version: rule.version + 1, status: null });

export function adoptionRuleView(row: AdoptionRuleRow): AdoptionRuleView {
  const { id, environmentId, cluster, namespace, selector, runtime, exceptions, status } = row;
  return {
    id,
    environmentId,
    cluster,
    namespace,
    selector,
    runtime,
    except: exceptions,
    status,
    createdAt: row.createdAt.toISOString(),
  };
}
