import { Module } from '@nestjs/common';
import { DiagnosisModule } from '../diagnosis/diagnosis.module.js';
import { BudgetsModule } from '../guard/budgets.module.js';
import { ToolServices } from './services.js';

/** A tool is a plain declaration, so a provider that it needs is imported here. */
@Module({
  imports: [BudgetsModule, DiagnosisModule],
  providers: [ToolServices],
  exports: [ToolServices],
})
export class ToolsModule {}
