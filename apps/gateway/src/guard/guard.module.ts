import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.js';
import { ToolsModule } from '../tools/tools.module.js';
import { BudgetsModule } from './budgets.module.js';
import { Guard } from './guard.js';
import { RateLimitNotices } from './rate-limit-notices.js';

@Module({
  imports: [BudgetsModule, CallsModule, ToolsModule],
  providers: [Guard, RateLimitNotices],
  exports: [Guard],
})
export class GuardModule {}
