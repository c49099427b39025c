import { Module } from '@nestjs/common';
import { ExecutionModule } from '../execution/execution.module.js';
import { LogsModule } from '../logs/logs.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { JobCommands } from './job-commands.js';
import { JobWorker } from './job-worker.js';
import { ProgressCommand } from './progress-command.js';

@Module({
  imports: [ExecutionModule, LogsModule, RuntimesModule, TimelineModule],
  providers: [JobCommands, JobWorker, ProgressCommand],
})
export class JobsModule {}
