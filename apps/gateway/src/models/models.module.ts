import { Module } from '@nestjs/common';
import { IntegrationsVaultModule } from '#service';
import { CallsModule } from '../calls/calls.module.js';
import { GuardModule } from '../guard/guard.module.js';
import { Completions } from './completions.js';
import { ModelsEndpoint } from './endpoint.js';
import { ModelsController } from './models.controller.js';
import { UpstreamAborts } from './upstream-aborts.js';

@Module({
  imports: [CallsModule, GuardModule, IntegrationsVaultModule],
  controllers: [ModelsController],
  providers: [ModelsEndpoint, Completions, UpstreamAborts],
})
export class ModelsModule {}
