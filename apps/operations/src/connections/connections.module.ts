import { Module } from '@nestjs/common';
import { PlansModule } from '../plans/plans.module.js';
import { ConnectionCommands } from './connection-commands.js';

@Module({ imports: [PlansModule], providers: [ConnectionCommands] })
export class ConnectionsModule {}
