import { Module } from '@nestjs/common';
import { DependenciesModule } from '../dependencies/dependencies.module.js';
import { LogsModule } from '../logs/logs.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { VaultModule } from '../vault.module.js';
import { ChangeViews } from './change-views.js';
import { Histories } from './histories.js';
import { LogSamples } from './log-samples.js';
import { OverrideQueries } from './override-queries.js';
import { OverrideTracker } from './override-tracker.js';
import { SealedSpecs } from './sealed-specs.js';
import { SpecJudge } from './spec-judge.js';
import { TimelineQueries } from './timeline-queries.js';
import { TimelineRecorder } from './timeline-recorder.js';

@Module({
  imports: [DependenciesModule, LogsModule, RuntimesModule, VaultModule],
  providers: [
    ChangeViews,
    Histories,
    LogSamples,
    OverrideQueries,
    OverrideTracker,
    SealedSpecs,
    SpecJudge,
    TimelineQueries,
    TimelineRecorder,
  ],
  exports: [ChangeViews, Histories, LogSamples, OverrideQueries, SealedSpecs, TimelineRecorder],
})
export class TimelineModule {}
