import { Injectable } from '@nestjs/common';
import {
  createAlertSource,
  deleteAlertSource,
  type InputOf,
  newNameRefusal,
  notFound,
  Refusal,
} from '#contracts';
import { describeChanges } from '#domain';
import { AlertSources, alertSourceView, newId, Projects } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';

@Injectable()
export class SourceCommands {
  constructor(
    private readonly sources: AlertSources,
    private readonly projects: Projects,
  ) {}

  @Command(createAlertSource)
  async create(
    { name, environments: refs, cluster, minted }: InputOf<typeof createAlertSource>,
    execution: Execution,
  ): Answer<typeof createAlertSource> {
    const misleading = newNameRefusal(name);
    if (misleading) return misleading;
    const ids = new Set<string>();
    for (const [index, ref] of (refs ?? []).entries()) {
      const found = await this.projects.findEnvironment(execution.scope, ref, 'keep');
      if (found instanceof Refusal)
        return new Refusal('invalid-arguments', `environments.${index}: ${found.message}`);
      ids.add(found.id);
    }
    const row = {
      id: newId('src'),
      organizationId: execution.organizationId,
      name,
      environments: refs ? [...ids] : null,
      cluster: cluster ?? null,
      ...minted,
      lastHeardAt: null,
      createdAt: new Date(execution.asked.at),
    };
    execution.target = row.id;
    execution.addDetail(describeChanges({}, { name, environments: [...ids], cluster }));
    execution.write(() => this.sources.add(row));
    return alertSourceView(row);
  }

  @Command(deleteAlertSource)
  async delete(
    { id }: InputOf<typeof deleteAlertSource>,
    execution: Execution,
  ): Answer<typeof deleteAlertSource> {
    execution.target = id;
    const source = await this.sources.find({ id, organizationId: execution.organizationId });
    if (!source) return notFound('alert source');
    execution.addDetail(`alert source: ${source.name}`);
    execution.write(() => this.sources.remove(id));
    return {};
  }
}
