import { Module } from '@nestjs/common';
import { CheckRuns } from '#store';
import { EnvModule } from '../env/env.module.js';
import { ExecutionModule } from '../execution/execution.module.js';
import { VaultModule } from '../vault.module.js';
import { CheckCommands } from './check-commands.js';
import { CheckWorker } from './check-worker.js';
import { ReadingCommand } from './reading-command.js';

@Module({
  imports: [EnvModule, ExecutionModule, VaultModule],
  providers: [CheckCommands, CheckRuns, CheckWorker, ReadingCommand],
})
export class IncidentsModule {}
