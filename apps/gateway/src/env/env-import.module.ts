import { Module } from '@nestjs/common';
import { EnvImportController } from './env-import.controller.js';

@Module({ controllers: [EnvImportController] })
export class EnvImportModule {}
