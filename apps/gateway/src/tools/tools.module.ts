import { Module } from '@nestjs/common';
import { BudgetsModule } from '../guard/budgets.module.js';
import { LogsModule } from '../logs/logs.module.js';
import { ToolServices } from './services.js';

/** A tool is a plain declaration, so a provider that it needs is imported here. */
@Module({
  imports: [BudgetsModule, LogsModule],
  providers: [ToolServices],
  exports: [ToolServices],
})
export class ToolsModule {}
