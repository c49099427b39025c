import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { CallsModule } from '../calls/calls.module.js';
import { LimitersModule } from '../calls/limiters.module.js';
import { MembersModule } from '../members/members.module.js';
import { CallInterceptor } from './call.interceptor.js';
import { MemberGuard } from './member.guard.js';
import { ProblemFilter } from './problems.js';

/** Signs in, authorizes and audits each REST route of every module. */
@Module({
  imports: [CallsModule, LimitersModule, MembersModule],
  providers: [
    { provide: APP_GUARD, useClass: MemberGuard },
    { provide: APP_INTERCEPTOR, useClass: CallInterceptor },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
})
export class ApiModule {}
