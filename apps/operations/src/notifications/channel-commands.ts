import { Injectable } from '@nestjs/common';
import {
  createChannel,
  deleteChannel,
  type InputOf,
  newNameRefusal,
  notFound,
  Refusal,
  testChannel,
  updateChannel,
} from '#contracts';
import { describeChanges } from '#domain';
import { type ChannelRow, Channels, channelView, Outbox } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';

@Injectable()
export class ChannelCommands {
  constructor(
    private readonly channels: Channels,
    private readonly outbox: Outbox,
  ) {}

  @Command(createChannel)
  create(input: InputOf<typeof createChannel>, execution: Execution): Answer<typeof createChannel> {
    const misleading = newNameRefusal(input.name);
    if (misleading) return Promise.resolve(misleading);
    const { organizationId, asked } = execution;
    const row = { ...input, organizationId, createdAt: new Date(asked.at) };
    execution.target = row.id;
    execution.write(() => this.channels.add(row));
    return Promise.resolve(channelView(row));
  }

  @Command(updateChannel)
  async update(
    changes: InputOf<typeof updateChannel>,
    execution: Execution,
  ): Answer<typeof updateChannel> {
    const channel = await this.find(changes.id, execution);
    if (channel instanceof Refusal) return channel;
    const misleading = newNameRefusal(changes.name, channel.name);
    if (misleading) return misleading;
    const { sealed, ...shown } = changes;
    execution.addDetail(describeChanges(channel, { ...shown, secrets: sealed && 'replaced' }));
    if (changes.to && channel.kind !== 'email') {
      return new Refusal('invalid-arguments', 'to: only an e-mail channel has recipients.');
    }
    execution.write(() => this.channels.update(channel, changes));
    const failure = (await this.channels.failures([channel.id])).get(channel.id);
    return { ...channelView({ ...channel, ...changes }), failure };
  }

  @Command(deleteChannel)
  async delete(
    { id }: InputOf<typeof deleteChannel>,
    execution: Execution,
  ): Answer<typeof deleteChannel> {
    const channel = await this.find(id, execution);
    if (channel instanceof Refusal) return channel;
    execution.addDetail(`channel: ${channel.name}`);
    execution.write(() => this.channels.remove(channel));
    return {};
  }

  @Command(testChannel)
  async test(
    { id }: InputOf<typeof testChannel>,
    execution: Execution,
  ): Answer<typeof testChannel> {
    const channel = await this.find(id, execution);
    if (channel instanceof Refusal) return channel;
    execution.write(() =>
      this.outbox.add(channel.organizationId, { type: 'channel.test', channelId: id }),
    );
    return {};
  }

  private async find(id: string, execution: Execution): Promise<ChannelRow | Refusal> {
    execution.target = id;
    return (await this.channels.find(execution.organizationId, id)) ?? notFound('channel');
  }
}
