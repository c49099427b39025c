import { Module } from '@nestjs/common';
import { EnvModule } from '../env/env.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { VaultModule } from '../vault.module.js';
import { Dependencies } from './dependencies.js';

@Module({
  imports: [EnvModule, RuntimesModule, VaultModule],
  providers: [Dependencies],
  exports: [Dependencies],
})
export class DependenciesModule {}
