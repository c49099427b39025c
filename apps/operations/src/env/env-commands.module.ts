import { Module } from '@nestjs/common';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { VaultModule } from '../vault.module.js';
import { EnvCommands } from './env-commands.js';
import { EnvComparison } from './env-comparison.js';
import { EnvModule } from './env.module.js';

/** Apart from the values: the commands read the timeline, whose runtimes need those. */
@Module({
  imports: [EnvModule, RuntimesModule, TimelineModule, VaultModule],
  providers: [EnvCommands, EnvComparison],
})
export class EnvCommandsModule {}
