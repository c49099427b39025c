import { Module } from '@nestjs/common';
import { IntegrationsVaultModule } from '#service';
import { CallsModule } from '../calls/calls.module.js';
import { LimitersModule } from '../calls/limiters.module.js';
import { AccountController } from './account.controller.js';
import { Accounts } from './accounts.js';
import { InvitationsController } from './invitations.controller.js';
import { MembersController } from './members.controller.js';
import { Passwords } from './passwords.js';
import { SessionController } from './session.controller.js';
import { Sessions } from './sessions.js';

@Module({
  imports: [CallsModule, LimitersModule, IntegrationsVaultModule],
  controllers: [SessionController, AccountController, MembersController, InvitationsController],
  providers: [Accounts, Sessions, Passwords],
  exports: [Sessions, Passwords],
})
export class MembersModule {}
