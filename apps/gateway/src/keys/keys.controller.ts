import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  createAgentKey,
  createPersonalKey,
  KeyOptions,
  KeyView,
  type Page,
  pageOf,
  PageQuery,
  PersonalKeyOptions,
  Refusal,
  revokePersonalKey,
  updateAgentKey,
} from '#contracts';
import { AGENT_KEY_PREFIX, mintKey, PERSONAL_KEY_PREFIX } from '#secrets';
import { Connections, Keys, mapPage } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const NewKey = KeyView.extend({ key: z.string().describe('Shown this once') });
type NewKey = z.infer<typeof NewKey>;
const StatusChange = updateAgentKey.input.pick({ status: true });

@Controller()
export class KeysController {
  constructor(
    private readonly keys: Keys,
    private readonly connections: Connections,
  ) {}

  @Get('connections/:id/keys')
  @Route(
    { name: 'list_agent_keys', permission: 'read' },
    "List a connection's keys",
    pageOf(KeyView),
  )
  async listAgentKeys(
    @PathParam() id: string,
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() { organizationId }: MemberCall,
  ): Answer<Page<KeyView>> {
    const connection = await this.connections.find(organizationId, id);
    if (connection instanceof Refusal) return connection;
    const keys = await this.keys.list({ organizationId, connectionId: id }, query);
    if (connection.status !== 'revoked') return keys;
    // No key outlives its connection, whatever its own row says.
    return mapPage(keys, (key) => ({ ...key, status: 'revoked' }));
  }

  @Post('connections/:id/keys')
  @Route(createAgentKey, 'Add a key to a connection', NewKey, { status: 201 })
  async createAgentKey(
    @PathParam() connectionId: string,
    @Body({ schema: KeyOptions }) options: KeyOptions,
    @Call() call: MemberCall,
  ): Answer<NewKey> {
    const { key, minted } = mintKey(AGENT_KEY_PREFIX);
    const created = await call.send(createAgentKey, { ...options, connectionId, minted });
    return created instanceof Refusal ? created : { ...created, key };
  }

  @Patch('connections/:id/keys/:keyId')
  @Route(updateAgentKey, "Disable, enable or revoke a connection's key", KeyView)
  updateAgentKey(
    @PathParam() connectionId: string,
    @PathParam('keyId') id: string,
    @Body({ schema: StatusChange }) { status }: z.infer<typeof StatusChange>,
    @Call() call: MemberCall,
  ): Answer<KeyView> {
    return call.send(updateAgentKey, { connectionId, id, status });
  }

  @Delete('connections/:id/keys/:keyId')
  @Route({ ...updateAgentKey, name: 'revoke_agent_key' }, "Revoke a connection's key", KeyView)
  revokeAgentKey(
    @PathParam() connectionId: string,
    @PathParam('keyId') id: string,
    @Call() call: MemberCall,
  ): Answer<KeyView> {
    return call.send(updateAgentKey, { connectionId, id, status: 'revoked' });
  }

  @Get('personal-keys')
  @Route(
    { name: 'list_personal_keys', permission: 'own-account' },
    'List your keys',
    pageOf(KeyView),
  )
  listPersonalKeys(
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() { organizationId, principal }: MemberCall,
  ): Answer<Page<KeyView>> {
    return this.keys.list({ organizationId, userId: principal.id }, query);
  }

  @Post('personal-keys')
  @Route(createPersonalKey, 'Make a key for scripts', NewKey, { status: 201 })
  async createPersonalKey(
    @Body({ schema: PersonalKeyOptions }) options: PersonalKeyOptions,
    @Call() call: MemberCall,
  ): Answer<NewKey> {
    const { key, minted } = mintKey(PERSONAL_KEY_PREFIX);
    const created = await call.send(createPersonalKey, { ...options, minted });
    return created instanceof Refusal ? created : { ...created, key };
  }

  @Delete('personal-keys/:id')
  @Route(revokePersonalKey, 'Revoke one of your keys', KeyView)
  revokePersonalKey(@PathParam() id: string, @Call() call: MemberCall): Answer<KeyView> {
    return call.send(revokePersonalKey, { id });
  }
}
