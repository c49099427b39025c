import { Injectable } from '@nestjs/common';
import {
  createModel,
  deleteModel,
  type InputOf,
  nameTaken,
  newNameRefusal,
  notFound,
  updateModel,
} from '#contracts';
import { describeChanges } from '#domain';
import { type ModelRow, Models, modelView } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';

@Injectable()
export class ModelCommands {
  constructor(private readonly models: Models) {}

  @Command(createModel)
  async create(
    input: InputOf<typeof createModel>,
    execution: Execution,
  ): Answer<typeof createModel> {
    const misleading = newNameRefusal(input.name);
    if (misleading) return misleading;
    const all = await this.lock(input.id, execution);
    if (all.some(({ name }) => name === input.name)) return nameTaken('a model');
    const { organizationId, asked } = execution;
    const row = { ...input, organizationId, createdAt: new Date(asked.at) };
    execution.write(() => this.models.add(row));
    return modelView(row);
  }

  @Command(updateModel)
  async update(
    changes: InputOf<typeof updateModel>,
    execution: Execution,
  ): Answer<typeof updateModel> {
    const all = await this.lock(changes.id, execution);
    const model = all.find(({ id }) => id === changes.id);
    if (!model) return notFound('model');
    const misleading = newNameRefusal(changes.name, model.name);
    if (misleading) return misleading;
    execution.addDetail(describeChanges(modelView(model), modelView({ ...model, ...changes })));
    if (all.some((other) => other !== model && other.name === changes.name)) {
      return nameTaken('a model');
    }
    execution.write(() => this.models.update(model.id, changes));
    return modelView({ ...model, ...changes });
  }

  @Command(deleteModel)
  async delete(
    { id }: InputOf<typeof deleteModel>,
    execution: Execution,
  ): Answer<typeof deleteModel> {
    const all = await this.lock(id, execution);
    const model = all.find((each) => each.id === id);
    if (!model) return notFound('model');
    execution.addDetail(`model: ${model.name}`);
    execution.write(() => this.models.remove(id));
    return {};
  }

  private lock(id: string, execution: Execution): Promise<ModelRow[]> {
    execution.target = id;
    return this.models.lockAll(execution.organizationId);
  }
}
