import { Controller, Get, Query } from '@nestjs/common';
import type { z } from 'zod';
import { Named, NamesQuery, type Page, pageOf } from '#contracts';
import { Names } from '#store';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';

@Controller('names')
export class NamesController {
  constructor(private readonly names: Names) {}

  @Get()
  @Route(
    { name: 'list_names', permission: 'read' },
    'Look up the names of ids of any kind, deleted apps too',
    pageOf(Named),
  )
  async list(
    @Query({ schema: NamesQuery }) { ids }: z.infer<typeof NamesQuery>,
    @Call() call: MemberCall,
  ): Answer<Page<Named>> {
    return { items: await this.names.of(call.organizationId, ids.split(',')), next: null };
  }
}
