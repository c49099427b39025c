import { randomBytes } from 'node:crypto';
import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  type ChannelSecret,
  ChannelView,
  createChannel,
  deleteChannel,
  DeliveryView,
  Done,
  Id,
  NewChannel,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
  testChannel,
  updateChannel,
} from '#contracts';
import { Vault } from '#secrets';
import { Channels, Deliveries, newId } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const Created = ChannelView.extend({
  secret: z.string().optional().describe("A webhook's signing secret, shown this once"),
});
const Changes = updateChannel.input.omit({ id: true });
const DeliveriesQuery = PageQuery.extend({ channel: Id.optional() });

@Controller()
export class ChannelsController {
  constructor(
    private readonly channels: Channels,
    private readonly deliveries: Deliveries,
    private readonly vault: Vault,
  ) {}

  @Get('channels')
  @Route(
    { name: 'list_channels', permission: 'read' },
    'List notification channels',
    pageOf(ChannelView),
  )
  list(
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() call: MemberCall,
  ): Answer<Page<ChannelView>> {
    return this.channels.list(call.organizationId, query);
  }

  @Post('channels')
  @Route(createChannel, 'Add a notification channel', Created, { status: 201 })
  async create(
    @Body({ schema: NewChannel }) channel: NewChannel,
    @Call() call: MemberCall,
  ): Answer<z.infer<typeof Created>> {
    const id = newId('chn');
    if (channel.kind === 'email')
      return call.send(createChannel, { ...channel, id, host: null, sealed: null });

    const { kind, name, events, url } = channel;
    const routingKey = channel.kind === 'pagerduty' ? channel.routingKey : undefined;
    const secret =
      channel.kind === 'webhook' ? `whsec_${randomBytes(32).toString('base64')}` : undefined;
    const sealed = this.vault.seal(
      JSON.stringify({ url, signingSecret: secret, routingKey } satisfies ChannelSecret),
      ['channel', id],
    );
    const created = await call.send(createChannel, {
      id,
      kind,
      name,
      events,
      to: [],
      host: new URL(url).host,
      sealed,
    });
    return created instanceof Refusal ? created : { ...created, secret };
  }

  @Patch('channels/:id')
  @Route(updateChannel, "Change a channel's name, subscriptions or recipients", ChannelView)
  update(
    @PathParam() id: string,
    @Body({ schema: Changes }) changes: z.infer<typeof Changes>,
    @Call() call: MemberCall,
  ): Answer<ChannelView> {
    return call.send(updateChannel, { ...changes, id });
  }

  @Delete('channels/:id')
  @Route(deleteChannel, 'Delete a channel', undefined, { status: 204 })
  delete(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(deleteChannel, { id });
  }

  @Post('channels/:id/test')
  @Route(testChannel, 'Send a test through a channel', Done, { status: 202 })
  test(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(testChannel, { id });
  }

  @Get('deliveries')
  @Route(
    { name: 'list_deliveries', permission: 'read' },
    'List messages, sent and unsent',
    pageOf(DeliveryView),
  )
  listDeliveries(
    @Query({ schema: DeliveriesQuery }) query: z.infer<typeof DeliveriesQuery>,
    @Call() call: MemberCall,
  ): Answer<Page<DeliveryView>> {
    return this.deliveries.list(call.organizationId, query);
  }
}
