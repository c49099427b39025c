import { Body, Controller, Get, Patch, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  ConnectionView,
  createConnection,
  liftFreeze,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
  resumeConnection,
  revokeConnection,
  suspendConnection,
  updateConnection,
} from '#contracts';
import { AGENT_KEY_PREFIX, mintKey } from '#secrets';
import { Connections } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { Confirmation, Confirmations } from '../members/confirmations.js';

const NewConnection = createConnection.input.omit({ minted: true, oauth: true });
const Created = ConnectionView.extend({ key: z.string().describe('Shown this once') });
const Changes = updateConnection.input.omit({ id: true });

@Controller('connections')
export class ConnectionsController {
  constructor(
    private readonly connections: Connections,
    private readonly confirmations: Confirmations,
  ) {}

  @Get()
  @Route(
    { name: 'list_connections', permission: 'read' },
    'List connections',
    pageOf(ConnectionView),
  )
  list(
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() call: MemberCall,
  ): Answer<Page<ConnectionView>> {
    return this.connections.list(call.organizationId, query);
  }

  @Post()
  @Route(createConnection, 'Connect an agent', Created, { status: 201 })
  async create(
    @Body({ schema: NewConnection }) body: z.infer<typeof NewConnection>,
    @Call() call: MemberCall,
  ): Answer<z.infer<typeof Created>> {
    const { key, minted } = mintKey(AGENT_KEY_PREFIX);
    const created = await this.view(call, call.send(createConnection, { ...body, minted }));
    return created instanceof Refusal ? created : { ...created, key };
  }

  @Get(':id')
  @Route({ name: 'get_connection', permission: 'read' }, 'Get a connection', ConnectionView)
  get(@PathParam() id: string, @Call() call: MemberCall): Answer<ConnectionView> {
    return this.connections.find(call.organizationId, id);
  }

  @Patch(':id')
  @Route(updateConnection, "Change a connection's name, role, grant or limits", ConnectionView)
  update(
    @PathParam() id: string,
    @Body({ schema: Changes }) changes: z.infer<typeof Changes>,
    @Call() call: MemberCall,
  ): Answer<ConnectionView> {
    return this.view(call, call.send(updateConnection, { ...changes, id }));
  }

  @Post(':id/suspend')
  @Route(suspendConnection, 'Suspend a connection', ConnectionView)
  suspend(@PathParam() id: string, @Call() call: MemberCall): Answer<ConnectionView> {
    return this.view(call, call.send(suspendConnection, { id }));
  }

  @Post(':id/resume')
  @Route(resumeConnection, 'Resume a suspended connection', ConnectionView)
  resume(@PathParam() id: string, @Call() call: MemberCall): Answer<ConnectionView> {
    return this.view(call, call.send(resumeConnection, { id }));
  }

  @Post(':id/revoke')
  @Route(revokeConnection, 'Revoke a connection, for good', ConnectionView)
  revoke(@PathParam() id: string, @Call() call: MemberCall): Answer<ConnectionView> {
    return this.view(call, call.send(revokeConnection, { id }));
  }

  @Post(':id/lift-freeze')
  @Route(liftFreeze, 'Lift a freeze, with your password or a new sign-in', ConnectionView)
  async liftFreeze(
    @PathParam() id: string,
    @Body({ schema: Confirmation }) body: Confirmation,
    @Req() request: FastifyRequest,
    @Call() call: MemberCall,
  ): Answer<ConnectionView> {
    call.target = id;
    const refusal = await this.confirmations.check(call.principal.id, body, request);
    return refusal ?? this.view(call, call.send(liftFreeze, { id }));
  }

  private async view(call: MemberCall, sent: Answer<{ id: string }>): Answer<ConnectionView> {
    const changed = await sent;
    return changed instanceof Refusal ? changed : this.get(changed.id, call);
  }
}
