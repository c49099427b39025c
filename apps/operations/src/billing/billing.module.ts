import { Module } from '@nestjs/common';
import { settleBilling } from '#contracts';
import { ExecutionModule } from '../execution/execution.module.js';
import { sweeping } from '../execution/sweep.js';
import { BillingCommands } from './billing-commands.js';
import { Renewals } from './renewals.js';

@Module({
  imports: [ExecutionModule],
  providers: [
    BillingCommands,
    Renewals,
    sweeping(Renewals, settleBilling, { wokenBy: ['apps', 'wallets'], busyMs: 1000, idleMs: 5000 }),
  ],
})
export class BillingModule {}
