import { Module } from '@nestjs/common';
import { VaultModule } from '../vault.module.js';
import { EnvValues } from './env-values.js';

@Module({
  imports: [VaultModule],
  providers: [EnvValues],
  exports: [EnvValues],
})
export class EnvModule {}
