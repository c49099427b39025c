import { Module } from '@nestjs/common';
import { expirePreview } from '#contracts';
import { Previews } from '#store';
import { DeploysModule } from '../deploys/deploys.module.js';
import { EnvModule } from '../env/env.module.js';
import { ExecutionModule } from '../execution/execution.module.js';
import { sweeping } from '../execution/sweep.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { PreviewCommands } from './preview-commands.js';
import { PreviewCreation } from './preview-creation.js';

@Module({
  imports: [DeploysModule, EnvModule, ExecutionModule, RuntimesModule],
  providers: [
    PreviewCommands,
    PreviewCreation,
    sweeping(Previews, expirePreview, { wokenBy: ['apps'], busyMs: 1000, idleMs: 5000 }),
  ],
})
export class PreviewsModule {}
