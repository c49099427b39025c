import { Module } from '@nestjs/common';
import { DependenciesModule } from '../dependencies/dependencies.module.js';
import { EnvModule } from '../env/env.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { VaultModule } from '../vault.module.js';
import { Evidence } from './evidence.js';
import { KeptLogs } from './kept-logs.js';
import { LogQueries } from './log-queries.js';
import { Masks } from './masks.js';
import { Notes } from './notes.js';

@Module({
  imports: [DependenciesModule, EnvModule, RuntimesModule, VaultModule],
  providers: [Evidence, KeptLogs, LogQueries, Masks, Notes],
  exports: [Evidence, KeptLogs, Masks, Notes],
})
export class LogsModule {}
