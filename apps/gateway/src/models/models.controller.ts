import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import {
  createModel,
  deleteModel,
  ModelChanges,
  ModelView,
  NewModel,
  type Page,
  pageOf,
  PageQuery,
  SpendFilter,
  SpendView,
  updateModel,
} from '#contracts';
import { Vault } from '#secrets';
import { Models, ModelSpend, newId } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { placeOfSecret } from './upstream.js';

@Controller('models')
export class ModelsController {
  constructor(
    private readonly models: Models,
    private readonly spend: ModelSpend,
    private readonly vault: Vault,
  ) {}

  @Get()
  @Route({ name: 'list_models', permission: 'read' }, 'List models', pageOf(ModelView))
  list(
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() { organizationId }: MemberCall,
  ): Answer<Page<ModelView>> {
    return this.models.list(organizationId, query);
  }

  @Get('spend')
  @Route(
    { name: 'list_model_spend', permission: 'read' },
    'List token spend by connection and model',
    pageOf(SpendView),
  )
  listSpend(
    @Query({ schema: SpendFilter.extend(PageQuery.shape) }) query: SpendFilter & PageQuery,
    @Call() { organizationId }: MemberCall,
  ): Answer<Page<SpendView>> {
    return this.spend.list(organizationId, query);
  }

  @Post()
  @Route(createModel, 'Register a model of an OpenAI-compatible upstream', ModelView, {
    status: 201,
  })
  create(
    @Body({ schema: NewModel }) { name, baseUrl, upstreamModel = name, apiKey }: NewModel,
    @Call() call: MemberCall,
  ): Answer<ModelView> {
    const id = newId('mdl');
    const sealed = apiKey && this.vault.seal(apiKey, placeOfSecret(id));
    return call.send(createModel, { id, name, baseUrl, upstreamModel, sealed });
  }

  @Patch(':id')
  @Route(updateModel, "Change a model's name, upstream or secret", ModelView)
  update(
    @PathParam() id: string,
    @Body({ schema: ModelChanges }) { apiKey, ...changes }: ModelChanges,
    @Call() call: MemberCall,
  ): Answer<ModelView> {
    const sealed = apiKey && this.vault.seal(apiKey, placeOfSecret(id));
    return call.send(updateModel, { ...changes, id, sealed });
  }

  @Delete(':id')
  @Route(deleteModel, 'Delete a model and its secret', undefined, { status: 204 })
  delete(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(deleteModel, { id });
  }
}
