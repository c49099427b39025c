import { Module } from '@nestjs/common';
import { DependenciesModule } from '../dependencies/dependencies.module.js';
import { LogsModule } from '../logs/logs.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { AlertReader } from './alert-reader.js';
import { ReceiveCommand } from './receive-command.js';
import { SourceCommands } from './source-commands.js';

@Module({
  imports: [DependenciesModule, LogsModule, RuntimesModule],
  providers: [AlertReader, ReceiveCommand, SourceCommands],
})
export class AlertsModule {}
