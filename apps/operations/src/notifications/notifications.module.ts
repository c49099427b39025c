import { Module } from '@nestjs/common';
import { ChannelCommands } from './channel-commands.js';

@Module({ providers: [ChannelCommands] })
export class NotificationsModule {}
