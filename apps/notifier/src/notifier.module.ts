import { Module } from '@nestjs/common';
import { IntegrationsVaultModule } from '#service';
import { Addresser } from './addresser.js';
import { Cancellations } from './cancellations.js';
import { Dispatcher } from './dispatcher.js';
import { IncidentWording } from './incidents/wording.js';
import { Lookups } from './lookups.js';
import { Sender } from './sender.js';
import { Mail } from './transports/mail.js';
import { Webhooks } from './transports/webhooks.js';
import { Wording } from './wording.js';

@Module({
  imports: [IntegrationsVaultModule],
  providers: [
    Addresser,
    Cancellations,
    Dispatcher,
    IncidentWording,
    Lookups,
    Mail,
    Sender,
    Webhooks,
    Wording,
  ],
})
export class NotifierModule {}
