import { Module } from '@nestjs/common';
import { IntegrationsVaultModule } from '#service';
import { CallsModule } from '../calls/calls.module.js';
import { LimitersModule } from '../calls/limiters.module.js';
import { AccountController } from './account.controller.js';
import { Accounts } from './accounts.js';
import { Confirmations } from './confirmations.js';
import { InvitationsController } from './invitations.controller.js';
import { MembersController } from './members.controller.js';
import { PasswordResetsController } from './password-resets.controller.js';
import { Passwords } from './passwords.js';
import { SessionController } from './session.controller.js';
import { Sessions } from './sessions.js';
import { SignInPolicy } from './sign-in-policy.js';

@Module({
  imports: [CallsModule, LimitersModule, IntegrationsVaultModule],
  controllers: [
    SessionController,
    AccountController,
    PasswordResetsController,
    MembersController,
    InvitationsController,
  ],
  providers: [Accounts, Confirmations, Passwords, Sessions, SignInPolicy],
  exports: [Accounts, Confirmations, Sessions, SignInPolicy],
})
export class MembersModule {}
