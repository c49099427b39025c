import { Module } from '@nestjs/common';
import { DeploysModule } from '../../deploys/deploys.module.js';
import { EnvModule } from '../../env/env.module.js';
import { Builder } from './build/builder.js';
import { ProcessRuntime } from './process-runtime.js';
import { Supervisor } from './supervisor.js';

@Module({
  imports: [DeploysModule, EnvModule],
  providers: [Builder, ProcessRuntime, Supervisor],
  exports: [ProcessRuntime],
})
export class ProcessModule {}
