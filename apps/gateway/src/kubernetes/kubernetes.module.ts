import { Module } from '@nestjs/common';
import { WorkloadsController } from './workloads.controller.js';

@Module({ controllers: [WorkloadsController] })
export class KubernetesModule {}
