import { Module } from '@nestjs/common';
import { ExaminationModule } from '../diagnosis/examination.module.js';
import { ExecutionModule } from '../execution/execution.module.js';
import { LogsModule } from '../logs/logs.module.js';
import { RepairsModule } from '../repairs/repairs.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { VaultModule } from '../vault.module.js';
import { ActionCommands } from './action-commands.js';
import { CancelCommand } from './cancel-command.js';
import { JobJudge } from './job-judge.js';
import { JobWorker } from './job-worker.js';
import { ProgressCommand } from './progress-command.js';
import { RollbackQuery } from './rollback-query.js';

@Module({
  imports: [
    ExaminationModule,
    ExecutionModule,
    LogsModule,
    RepairsModule,
    RuntimesModule,
    TimelineModule,
    VaultModule,
  ],
  providers: [ActionCommands, CancelCommand, JobJudge, JobWorker, ProgressCommand, RollbackQuery],
})
export class JobsModule {}
