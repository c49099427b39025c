import { Module } from '@nestjs/common';
import { AdoptionRulesController } from './adoption-rules.controller.js';
import { OverridesController } from './overrides.controller.js';
import { WorkloadsController } from './workloads.controller.js';

@Module({ controllers: [AdoptionRulesController, OverridesController, WorkloadsController] })
export class KubernetesModule {}
