import { Body, Controller, Delete, Get, Ip, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Email, Refusal, SessionView } from '#contracts';
import { sentences } from '#domain';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';
import { Accounts } from './accounts.js';
import { Password, Passwords } from './passwords.js';
import { Sessions } from './sessions.js';
import { SignInPolicy } from './sign-in-policy.js';

const SignIn = z.strictObject({ email: Email, password: Password });

@Controller('session')
export class SessionController {
  constructor(
    private readonly passwords: Passwords,
    private readonly sessions: Sessions,
    private readonly accounts: Accounts,
    private readonly policy: SignInPolicy,
  ) {}

  @Post()
  @Route({ name: 'sign_in', permission: 'public' }, 'Sign in', SessionView)
  async signIn(
    @Body({ schema: SignIn }) { email, password }: z.infer<typeof SignIn>,
    @Ip() address: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Answer<SessionView> {
    const user = await this.passwords.check(email, password, address);
    if (!user) return this.policy.passwordsOff() ?? this.wrongPassword();
    if (user instanceof Refusal) return user;

    return this.accounts.signIn(user.id, reply);
  }

  @Get()
  @Route({ name: 'get_session', permission: 'read' }, 'Who is signed in', SessionView)
  async get(@Call() { principal }: MemberCall): Answer<SessionView> {
    const { user, organizations } = await this.accounts.view(principal.id);
    const visible = ({ id }: { id: string }): boolean =>
      principal.credential === 'session' || id === principal.organizationId;
    return { user, organizations: organizations.filter(visible) };
  }

  @Delete()
  @Route({ name: 'sign_out', permission: 'own-account' }, 'Sign out', undefined, { status: 204 })
  signOut(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    return this.sessions.close(request, reply);
  }

  /** The same for every address, so that it does not tell who has an account, or of which kind. */
  private wrongPassword(): Refusal {
    const message = sentences(
      'The e-mail address or the password is wrong.',
      this.policy.singleSignOn && 'An account that has used single sign-on has no password.',
    );
    return new Refusal('unauthenticated', message);
  }
}
