import { Module } from '@nestjs/common';
import { IntegrationsVaultModule } from '#service';
import { CallsModule } from '../calls/calls.module.js';
import { LimitersModule } from '../calls/limiters.module.js';
import { MembersModule } from '../members/members.module.js';
import { Admissions } from './admissions.js';
import { Attempts } from './attempts.js';
import { IdentityProvider } from './identity-provider.js';
import { MemberChecks } from './member-checks.js';
import { Memberships } from './memberships.js';
import { RefreshTokens } from './refresh-tokens.js';
import { SignIns } from './sign-ins.js';
import { SsoController } from './sso.controller.js';

/** Single sign-on: Belay as the client of a team's own OpenID provider. */
@Module({
  imports: [CallsModule, LimitersModule, IntegrationsVaultModule, MembersModule],
  controllers: [SsoController],
  providers: [
    Admissions,
    Attempts,
    IdentityProvider,
    MemberChecks,
    Memberships,
    RefreshTokens,
    SignIns,
  ],
})
export class SsoModule {}
