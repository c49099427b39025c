import { Module } from '@nestjs/common';
import { Diagnoses } from './diagnoses.js';
import { LogsController } from './logs.controller.js';

@Module({ controllers: [LogsController], providers: [Diagnoses], exports: [Diagnoses] })
export class LogsModule {}
