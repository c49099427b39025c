import { Module } from '@nestjs/common';
import { LimitersModule } from '../calls/limiters.module.js';
import { Budgets } from './budgets.js';

@Module({ imports: [LimitersModule], providers: [Budgets], exports: [Budgets] })
export class BudgetsModule {}
