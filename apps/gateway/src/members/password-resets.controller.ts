import { Body, Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Email, line, Refusal, SessionView } from '#contracts';
import { hashPassword, hashToken, mintToken, Vault } from '#secrets';
import { Database, Invitations, MailServer, Outbox, type UserRow, Users } from '#store';
import { type Answer, Route } from '../api/route.js';
import { type Limiter, Limiters } from '../calls/limiters.js';
import { Accounts } from './accounts.js';
import { NewPassword } from './passwords.js';
import { SignInPolicy } from './sign-in-policy.js';

const RESET_MS = 3600 * 1000;

const ResetRequest = z.strictObject({ email: Email });
const Requested = z.object({
  warning: z.string().optional().describe('Set if no mail can be sent'),
});
const Token = z.strictObject({ token: line(100) });
const Reset = Token.extend({ password: NewPassword });
const Resetting = z.object({ email: z.string() });

const NO_MAIL =
  'Mail is not set up (SMTP_URL), so no link is sent. On the server, `belay admin reset-password <email>` prints a new password.';

@Controller()
export class PasswordResetsController {
  private readonly resetMails: Limiter;

  constructor(
    private readonly database: Database,
    private readonly users: Users,
    private readonly invitations: Invitations,
    private readonly mailServer: MailServer,
    private readonly outbox: Outbox,
    private readonly accounts: Accounts,

    private readonly policy: SignInPolicy,
    private readonly vault: Vault,
    limiters: Limiters,
  ) {
    this.resetMails = limiters.create('reset-mails', 5, 3600);
  }

  /** The answer is the same whether or not there is such an account. */
  @Post('password-resets')
  @Route(
    { name: 'request_password_reset', permission: 'public' },
    'Ask for a reset link by e-mail',
    Requested,
    { status: 202 },
  )
  async requestReset(
    @Body({ schema: ResetRequest }) { email }: z.infer<typeof ResetRequest>,
  ): Answer<z.infer<typeof Requested>> {
    const off = this.policy.passwordsOff();
    if (off) return off;
    await this.mailLink(email);
    return (await this.mailServer.isMissing()) ? { warning: NO_MAIL } : {};
  }

  @Post('password-resets/preview')
  @Route(
    { name: 'preview_password_reset', permission: 'public' },
    'See whether a reset link still works',
    Resetting,
  )
  async previewReset(
    @Body({ schema: Token }) { token }: z.infer<typeof Token>,
  ): Answer<z.infer<typeof Resetting>> {
    const user = await this.mayReset(await this.users.resetOwner(hashToken(token)));
    return user instanceof Refusal ? user : { email: user.email };
  }

  @Post('password-resets/confirm')
  @Route(
    { name: 'reset_password', permission: 'public' },
    'Set a new password with a reset link, and sign in if you are a member',
    SessionView,
  )
  async reset(
    @Body({ schema: Reset }) { token, password }: z.infer<typeof Reset>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Answer<SessionView> {
    const user = await this.mayReset(await this.users.takeReset(hashToken(token)));
    if (user instanceof Refusal) return user;
    await this.users.setPassword(user.id, await hashPassword(password));
    const account = await this.accounts.view(user.id);
    // Somebody who has only been invited gets a session when they join.
    if (account.organizations.length === 0) return account;
    return this.accounts.signIn(user.id, reply, 'reset_password');
  }

  /** To a member, or to a former member who has been invited again. */
  private async mailLink(email: string): Promise<void> {
    const user = await this.users.byEmail(email);
    if (!user || (await this.policy.passwordRefusal(user))) return;
    const organizationId =
      (await this.users.organizationsOf(user.id))[0]?.id ??
      (await this.invitations.find({ email }))?.organizationId;
    if (!organizationId || (await this.resetMails.count(email)) > 0) return;

    const [type, token] = ['member.password-reset', mintToken('link')] as const;
    await this.database.transaction(async () => {
      await this.users.openReset({
        tokenHash: hashToken(token),
        userId: user.id,
        expiresAt: new Date(Date.now() + RESET_MS),
      });
      await this.outbox.add(organizationId, {
        type,
        email,
        sealedToken: this.vault.seal(token, [type, email]),
      });
    });
  }

  /** @param userId whose link it is, if it still works */
  private async mayReset(userId: string | undefined): Promise<UserRow | Refusal> {
    if (!userId)
      return new Refusal('not-found', 'That link has been used, or has expired. Ask for another.');
    const user = await this.users.get(userId);
    return this.policy.passwordsOff() ?? (await this.policy.passwordRefusal(user)) ?? user;
  }
}
