import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { lastValueFrom, type Observable, of } from 'rxjs';
import { z } from 'zod';
import { Id, Refusal } from '#contracts';
import { authorize, describeChanges } from '#domain';
import { Calls } from '../calls/calls.js';
import { type Limiter, Limiters } from '../calls/limiters.js';
import { RefusalException } from './problems.js';
import { type ApiRequest, isRead, type MemberCall, ROUTE, type RouteRules } from './route.js';

/** Each of these writes an audit row, so even a script in a loop must have a limit. */
const CHANGES_PER_MINUTE = 6000;

const Params = z.object({ id: Id });

/** Checks the route's permission, audits all but plain reads, and turns a refusal into a problem. */
@Injectable()
export class CallInterceptor implements NestInterceptor {
  private readonly changes: Limiter;

  constructor(
    private readonly reflector: Reflector,
    private readonly calls: Calls,
    limiters: Limiters,
  ) {
    this.changes = limiters.create('member-changes', CHANGES_PER_MINUTE, 60);
  }

  async intercept(
    context: ExecutionContext,
    next: CallHandler<unknown>,
  ): Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<ApiRequest>();
    const { call, params, body } = request;
    const { name, permission, timeLimit, audits } = this.reflector.get<RouteRules>(
      ROUTE,
      context.getHandler(),
    );
    const handle = (): Promise<unknown> =>
      lastValueFrom(next.handle()).catch((error: unknown) => {
        if (error instanceof RefusalException) return error.refusal;
        throw error;
      });
    if (!call || permission === 'public') return answer(await handle());

    call.target = Params.safeParse(params).data?.id;
    call.detail = describeChanges({}, audits?.safeParse(body).data ?? {});
    const work = async (): Promise<unknown> =>
      authorize(call.principal, permission) ??
      (isRead(request) ? undefined : await this.throttle(call)) ??
      handle();
    const attempt = await this.calls.attempt(call, work, { timeLimit });
    const namesAuditId = attempt.result instanceof Refusal && attempt.result.details.auditId;
    if (namesAuditId || !isRead(request)) await this.calls.record(call, name, attempt);
    return answer(attempt.result);
  }

  /** A member's keys count apart from their sessions, so that a script cannot lock them out. */
  private async throttle({ principal }: MemberCall): Promise<Refusal | undefined> {
    const wait = await this.changes.count(`${principal.id}:${principal.credential === 'session'}`);
    if (wait === 0) return undefined;
    const message = `Too fast: over ${CHANGES_PER_MINUTE} requests a minute that are not reads. Try again in ${wait} seconds.`;
    return new Refusal('rate-limit', message, { retryAfterSeconds: wait });
  }
}

function answer(result: unknown): Observable<unknown> {
  if (result instanceof Refusal) throw new RefusalException(result);
  return of(result);
}
