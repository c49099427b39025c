import { Module } from '@nestjs/common';
import { createService, type Platform, type ServiceApp, vaultUnder } from '#service';
import { Sender } from './sender.js';
import { Dispatcher } from './dispatcher.js';
import { Mail } from './mail.js';
import { Webhooks } from './webhooks.js';
import { Wording } from './wording.js';

@Module({
  providers: [vaultUnder('BELAY_INTEGRATIONS_KEY'), Dispatcher, Wording, Sender, Mail, Webhooks],
})
class NotifierModule {}

export async function startNotifier(platform: Platform): Promise<ServiceApp> {
  return (await createService(NotifierModule, platform)).init();
}
