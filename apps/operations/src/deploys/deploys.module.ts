import { Module } from '@nestjs/common';
import { EnvModule } from '../env/env.module.js';
import { DeployCommands } from './deploy-commands.js';
import { GitCredentials } from './git-credentials.js';

@Module({
  imports: [EnvModule],
  providers: [DeployCommands, GitCredentials],
  exports: [GitCredentials],
})
export class DeploysModule {}
