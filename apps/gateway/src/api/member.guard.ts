import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { line, Refusal } from '#contracts';
import { unknownKey } from '#domain';
import { hashToken, PERSONAL_KEY_PREFIX } from '#secrets';
import { Settings } from '#settings';
import { Principals, type Recognised, Users } from '#store';
import { bearerToken } from '../calls/bearer.js';
import { Calls } from '../calls/calls.js';
import { isSameOrigin } from '../calls/origin.js';
import { Sessions } from '../members/sessions.js';
import { RefusalException } from './problems.js';
import { type ApiRequest, isRead, ROUTE, type RouteRules } from './route.js';

/** Finds out which member is calling, by a session or a personal key. No agent gets past it. */
@Injectable()
export class MemberGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly settings: Settings,
    private readonly sessions: Sessions,
    private readonly users: Users,
    private readonly principals: Principals,
    private readonly calls: Calls,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<ApiRequest>();
    const route = this.reflector.get<RouteRules | undefined>(ROUTE, context.getHandler());
    if (!route) return false;
    const { origin } = request.headers;
    if (
      origin !== undefined &&
      !route.anyOrigin &&
      !isSameOrigin(origin, this.settings.publicUrl)
    ) {
      throw new RefusalException(
        new Refusal(
          'foreign-origin',
          'The request comes from another origin than BELAY_PUBLIC_URL.',
        ),
      );
    }
    if (route.permission === 'public') return true;

    const token = bearerToken(request);
    const recognised = await (token ? this.byKey(token, request) : this.bySession(request));
    if (recognised instanceof Refusal) throw new RefusalException(recognised);
    const { caller, principal } = recognised;
    if (principal.type !== 'member') return false;
    const key = header(request, 'Idempotency-Key', 255);
    // A read is answered afresh, or a plan's values would be kept after the plan has ended.
    request.call = this.calls.begin(caller, principal, isRead(request) ? undefined : key);
    return true;
  }

  private async byKey(token: string, request: ApiRequest): Promise<Recognised | Refusal> {
    if (!token.startsWith(PERSONAL_KEY_PREFIX)) {
      const message = `The REST API takes a session or a personal key (${PERSONAL_KEY_PREFIX}…). An agent's credential works only at /mcp and /v1, and an alert source's only at POST /alerts.`;
      return new Refusal('unauthenticated', message);
    }
    const recognised = await this.principals.byKeyHash(hashToken(token));
    if (!recognised) return unknownKey();
    const asked = pickedOrganization(request);
    if (asked !== undefined && asked !== recognised.caller.organizationId) {
      return new Refusal('permission', 'This key belongs to another organization.');
    }
    const { caller, principal, barred } = recognised;
    if (!barred) return recognised;
    await this.calls.record(this.calls.begin(caller, principal), 'api', { result: barred });
    return barred;
  }

  private async bySession(request: ApiRequest): Promise<Recognised | Refusal> {
    const userId = await this.sessions.userOf(request);
    if (!userId) return new Refusal('unauthenticated', 'Sign in first.');
    const organizationId =
      pickedOrganization(request) ?? (await this.users.organizationsOf(userId))[0]?.id ?? '';
    const caller = { type: 'member', organizationId, userId } as const;
    const principal = await this.principals.of(caller);
    return principal instanceof Refusal ? principal : { caller, principal };
  }
}

const pickedOrganization = (request: ApiRequest): string | undefined =>
  header(request, 'Belay-Organization', 64);

function header({ headers }: ApiRequest, name: string, max: number): string | undefined {
  const { data, error } = line(max).optional().safeParse(headers[name.toLowerCase()]);
  if (!error) return data;
  throw new RefusalException(
    new Refusal('invalid-arguments', `${name}: must have 1 to ${max} characters.`),
  );
}
