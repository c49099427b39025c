import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { ModelView, Page, PageQuery } from '#contracts';
import type { Connection } from '#domain';
import { Database } from '../database/database.js';
import { newestFirst } from '../database/pages.js';
import { ModelRow } from './model-row.js';

@Injectable()
export class Models {
  constructor(private readonly database: Database) {}

  list(organizationId: string, query: PageQuery): Promise<Page<ModelView>> {
    return newestFirst(this.database.table(ModelRow), { organizationId }, query, modelView);
  }

  grantedTo({ organizationId, grant }: Connection, name?: string): Promise<ModelRow[]> {
    return this.database.table(ModelRow).find({
      where: { organizationId, id: In(grant.models), ...(name !== undefined && { name }) },
      order: { name: 'ASC' },
    });
  }

  /** Keeps the answer true until the transaction ends. */
  async lockAll(organizationId: string): Promise<ModelRow[]> {
    await this.database.lock(`models:${organizationId}`);
    return this.database.table(ModelRow).findBy({ organizationId });
  }

  async add(model: ModelRow): Promise<void> {
    await this.database.table(ModelRow).insert(model);
  }

  async update(id: string, changes: Partial<ModelRow>): Promise<void> {
    await this.database.table(ModelRow).update({ id }, changes);
  }

  async remove(id: string): Promise<void> {
    await this.database.table(ModelRow).delete({ id });
  }
}

export function modelView(row: ModelRow): ModelView {
  const { id, name, baseUrl, upstreamModel, sealed, createdAt } = row;
  const hasApiKey = sealed !== null;
  return { id, name, baseUrl, upstreamModel, hasApiKey, createdAt: createdAt.toISOString() };
}
