import { Body, Controller, Ip, Patch, Post, Put, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Done, Email, line, Refusal, SessionView } from '#contracts';
import { hashPassword, hashToken, mintToken, Vault } from '#secrets';
import { Database, Outbox, Users } from '#store';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';
import { type Limiter, Limiters } from '../calls/limiters.js';
import { Accounts } from './accounts.js';
import { NewPassword, Password, Passwords } from './passwords.js';
import { Sessions } from './sessions.js';
import { SignInPolicy } from './sign-in-policy.js';

const RESET_MS = 3600 * 1000;

const Profile = z.strictObject({ name: line(100) });
const PasswordChange = z.strictObject({ currentPassword: Password, password: NewPassword });
const ResetRequest = z.strictObject({ email: Email });
const Reset = z.strictObject({ token: line(100), password: NewPassword });

@Controller()
export class AccountController {
  private readonly resetMails: Limiter;

  constructor(
    private readonly database: Database,
    private readonly users: Users,
    private readonly outbox: Outbox,
    private readonly accounts: Accounts,
    private readonly passwords: Passwords,
    private readonly sessions: Sessions,
    private readonly policy: SignInPolicy,
    private readonly vault: Vault,
    limiters: Limiters,
  ) {
    this.resetMails = limiters.create('reset-mails', 5, 3600);
  }

  @Patch('account')
  @Route({ name: 'update_account', permission: 'own-account' }, 'Change your name', SessionView)
  async rename(
    @Body({ schema: Profile }) { name }: z.infer<typeof Profile>,
    @Call() { principal }: MemberCall,
  ): Answer<SessionView> {
    await this.users.rename(principal.id, name);
    return this.accounts.view(principal.id);
  }

  @Put('account/password')
  @Route(
    { name: 'change_password', permission: 'own-account' },
    'Change your password, and end your other sessions',
    Done,
  )
  async changePassword(
    @Body({ schema: PasswordChange }) body: z.infer<typeof PasswordChange>,
    @Ip() address: string,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Call() { principal }: MemberCall,
  ): Answer<object> {
    const refusal = await this.passwords.confirm(principal.id, body.currentPassword, address);
    if (refusal) return refusal;
    await this.users.setPassword(principal.id, await hashPassword(body.password));
    await this.sessions.open(principal.id, reply);
    return {};
  }

  /** The answer is the same whether or not there is such an account. */
  @Post('password-resets')
  @Route(
    { name: 'request_password_reset', permission: 'public' },
    'Ask for a reset link by e-mail',
    Done,
    { status: 202 },
  )
  async requestReset(
    @Body({ schema: ResetRequest }) { email }: z.infer<typeof ResetRequest>,
  ): Answer<object> {
    const off = this.policy.passwordsOff();
    if (off) return off;
    const user = await this.users.byEmail(email);
    const [organization] = user ? await this.users.organizationsOf(user.id) : [];
    if (!user || !organization || (await this.policy.passwordRefusal(user))) return {};
    if ((await this.resetMails.count(email)) > 0) return {};

    const [type, token] = ['member.password-reset', mintToken('link')] as const;
    await this.database.transaction(async () => {
      await this.users.openReset({
        tokenHash: hashToken(token),
        userId: user.id,
        expiresAt: new Date(Date.now() + RESET_MS),
      });
      await this.outbox.add(organization.id, {
        type,
        email,
        sealedToken: this.vault.seal(token, [type, email]),
      });
    });
    return {};
  }

  @Post('password-resets/confirm')
  @Route(
    { name: 'reset_password', permission: 'public' },
    'Set a new password with a reset link, and sign in',
    SessionView,
  )
  async reset(
    @Body({ schema: Reset }) { token, password }: z.infer<typeof Reset>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Answer<SessionView> {
    const userId = await this.users.takeReset(hashToken(token));
    if (!userId)
      return new Refusal('not-found', 'That link has been used, or has expired. Ask for another.');
    const refusal =
      this.policy.passwordsOff() ??
      (await this.policy.passwordRefusal(await this.users.get(userId)));
    if (refusal) return refusal;
    await this.users.setPassword(userId, await hashPassword(password));
    return this.accounts.signIn(userId, reply, 'reset_password');
  }
}
