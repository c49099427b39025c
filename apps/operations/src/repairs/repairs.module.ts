import { Module } from '@nestjs/common';
import { ExaminationModule } from '../diagnosis/examination.module.js';
import { LogsModule } from '../logs/logs.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { VaultModule } from '../vault.module.js';
import { Preparations } from './preparations.js';
import { Repairs } from './repairs.js';
import { SealedEdits } from './sealed-edits.js';

@Module({
  imports: [ExaminationModule, LogsModule, RuntimesModule, TimelineModule, VaultModule],
  providers: [Preparations, Repairs, SealedEdits],
  exports: [Preparations, Repairs, SealedEdits],
})
export class RepairsModule {}
