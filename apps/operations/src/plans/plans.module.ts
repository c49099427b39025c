import { Module } from '@nestjs/common';
import { advancePlan, remindOfPlan } from '#contracts';
import { RESYNC_MS } from '#queue';
import { Plans, WaitingPlans } from '#store';
import { EnvModule } from '../env/env.module.js';
import { ExecutionModule } from '../execution/execution.module.js';
import { sweeping } from '../execution/sweep.js';
import { LogsModule } from '../logs/logs.module.js';
import { RepairsModule } from '../repairs/repairs.module.js';
import { VaultModule } from '../vault.module.js';
import { Drafts } from './drafts.js';
import { PlanCommands } from './plan-commands.js';
import { PlanEndings } from './plan-endings.js';
import { PlanRequests } from './plan-requests.js';
import { Proposals } from './proposals.js';

@Module({
  imports: [EnvModule, ExecutionModule, LogsModule, RepairsModule, VaultModule],
  providers: [
    Drafts,
    PlanCommands,
    PlanEndings,
    PlanRequests,
    Proposals,
    sweeping(Plans, advancePlan, { wokenBy: ['plans', 'apps'], busyMs: 250, idleMs: RESYNC_MS }),
    sweeping(WaitingPlans, remindOfPlan, { wokenBy: [], busyMs: 250, idleMs: RESYNC_MS }),
  ],
  exports: [PlanEndings],
})
export class PlansModule {}
