import { Module } from '@nestjs/common';
import { IntegrationsVaultModule } from '#service';
import { ChannelsController } from './channels.controller.js';

@Module({ imports: [IntegrationsVaultModule], controllers: [ChannelsController] })
export class NotificationsModule {}
