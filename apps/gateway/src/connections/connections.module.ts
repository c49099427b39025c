import { Module } from '@nestjs/common';
import { MembersModule } from '../members/members.module.js';
import { ConnectionsController } from './connections.controller.js';

@Module({ imports: [MembersModule], controllers: [ConnectionsController] })
export class ConnectionsModule {}
