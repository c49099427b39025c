import { Module } from '@nestjs/common';
import { VaultModule } from '../vault.module.js';
import { MetricsOperations } from './metrics-operations.js';

@Module({ imports: [VaultModule], providers: [MetricsOperations] })
export class MetricsModule {}
