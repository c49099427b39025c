import { Module } from '@nestjs/common';
import { IntegrationsVaultModule } from '#service';
import { Dispatcher } from './dispatcher.js';
import { Mail } from './mail.js';
import { Sender } from './sender.js';
import { Webhooks } from './webhooks.js';
import { Wording } from './wording.js';

@Module({
  imports: [IntegrationsVaultModule],
  providers: [Dispatcher, Wording, Sender, Mail, Webhooks],
})
export class NotifierModule {}
