import { Module } from '@nestjs/common';
import { DependenciesModule } from '../dependencies/dependencies.module.js';
import { LogsModule } from '../logs/logs.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { Examiner } from './examiner.js';
import { OwnFindings } from './own-findings.js';

/** Apart from the diagnosis, which suggests repairs: those ask for findings too. */
@Module({
  imports: [DependenciesModule, LogsModule, RuntimesModule, TimelineModule],
  providers: [Examiner, OwnFindings],
  exports: [Examiner, OwnFindings],
})
export class ExaminationModule {}
