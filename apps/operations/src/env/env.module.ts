import { Module } from '@nestjs/common';
import { VaultModule } from '../vault.module.js';
import { EnvComparison } from './env-comparison.js';
import { EnvValues } from './env-values.js';

@Module({
  imports: [VaultModule],
  providers: [EnvComparison, EnvValues],
  exports: [EnvValues],
})
export class EnvModule {}
