import { Module } from '@nestjs/common';
import { DependenciesModule } from '../dependencies/dependencies.module.js';
import { LogsModule } from '../logs/logs.module.js';
import { RepairsModule } from '../repairs/repairs.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { DescriptionQuery } from './description-query.js';
import { DiagnosisQueries } from './diagnosis-queries.js';
import { ExaminationModule } from './examination.module.js';
import { FindingViews } from './finding-views.js';
import { Remedies } from './remedies.js';

@Module({
  imports: [
    DependenciesModule,
    ExaminationModule,
    LogsModule,
    RepairsModule,
    RuntimesModule,
    TimelineModule,
  ],
  providers: [DescriptionQuery, DiagnosisQueries, FindingViews, Remedies],
  exports: [DiagnosisQueries],
})
export class DiagnosisModule {}
