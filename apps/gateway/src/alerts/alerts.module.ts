import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.js';
import { AlertSourcesController } from './alert-sources.controller.js';
import { AlertsEndpoint } from './endpoint.js';
import { Intake } from './intake.js';

@Module({
  imports: [CallsModule],
  controllers: [AlertSourcesController],
  providers: [AlertsEndpoint, Intake],
})
export class AlertsModule {}
