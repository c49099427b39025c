import { Module } from '@nestjs/common';
import { PlansModule } from '../plans/plans.module.js';
import { ConnectionCommands } from './connection-commands.js';
import { PauseCommands } from './pause-commands.js';

@Module({ imports: [PlansModule], providers: [ConnectionCommands, PauseCommands] })
export class ConnectionsModule {}
