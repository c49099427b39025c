import { Module } from '@nestjs/common';
import { ChecksController } from './checks.controller.js';
import { IncidentsController } from './incidents.controller.js';

@Module({ controllers: [ChecksController, IncidentsController] })
export class IncidentsModule {}
