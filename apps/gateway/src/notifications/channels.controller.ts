import { randomBytes } from 'node:crypto';
import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  ChannelChanges,
  ChannelSecret,
  ChannelView,
  createChannel,
  deleteChannel,
  DeliveryView,
  Done,
  Id,
  NewChannel,
  notFound,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
  testChannel,
  updateChannel,
} from '#contracts';
import { channelSecretsRefusal } from '#domain';
import { Vault } from '#secrets';
import { Channels, Deliveries, newId } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const Created = ChannelView.extend({
  secret: z.string().optional().describe("A webhook's signing secret, shown this once"),
});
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
    const created = await call.send(createChannel, {
      id,
      kind,
      name,
      events,
      to: [],
      ...this.seal(id, { url, signingSecret: secret, routingKey }),
    });
    return created instanceof Refusal ? created : { ...created, secret };
  }

  @Patch('channels/:id')
  @Route(
    updateChannel,
    "Change a channel's name, subscriptions, recipients or secrets",
    ChannelView,
  )
  async update(
    @PathParam() id: string,
    @Body({ schema: ChannelChanges }) { url, routingKey, ...changes }: ChannelChanges,
    @Call() call: MemberCall,
  ): Answer<ChannelView> {
    if ((url ?? routingKey) === undefined) return call.send(updateChannel, { ...changes, id });
    const channel = await this.channels.find(call.organizationId, id);
    if (!channel) return notFound('channel');
    const refusal = channelSecretsRefusal(channel.kind, { url, routingKey });
    if (refusal) return refusal;
    const stored = ChannelSecret.parse(
      JSON.parse(this.vault.open(channel.sealed ?? '', ['channel', id])),
    );
    const secret = { ...stored, url: url ?? stored.url, routingKey };
    return call.send(updateChannel, { ...changes, id, ...this.seal(id, secret) });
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

  private seal(id: string, secret: ChannelSecret): { host: string; sealed: string } {
    return {
      host: new URL(secret.url).host,
      sealed: this.vault.seal(JSON.stringify(secret), ['channel', id]),
    };
  }
}
