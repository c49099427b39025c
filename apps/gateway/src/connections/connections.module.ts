import { Module } from '@nestjs/common';
import { MembersModule } from '../members/members.module.js';
import { AgentsController } from './agents.controller.js';
import { ConnectionsController } from './connections.controller.js';

@Module({ imports: [MembersModule], controllers: [ConnectionsController, AgentsController] })
export class ConnectionsModule {}
