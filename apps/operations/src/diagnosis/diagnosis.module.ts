import { Module } from '@nestjs/common';
import { DependenciesModule } from '../dependencies/dependencies.module.js';
import { LogsModule } from '../logs/logs.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { DescriptionQuery } from './description-query.js';
import { DiagnosisQueries } from './diagnosis-queries.js';
import { Examiner } from './examiner.js';
import { FindingViews } from './finding-views.js';
import { Remedies } from './remedies.js';

@Module({
  imports: [DependenciesModule, LogsModule, RuntimesModule, TimelineModule],
  providers: [DescriptionQuery, DiagnosisQueries, Examiner, FindingViews, Remedies],
})
export class DiagnosisModule {}
