import { Module } from '@nestjs/common';
import { PlansModule } from '../plans/plans.module.js';
import { InvitationCommands } from './invitation-commands.js';
import { MemberCommands } from './member-commands.js';

@Module({ imports: [PlansModule], providers: [InvitationCommands, MemberCommands] })
export class MembersModule {}
