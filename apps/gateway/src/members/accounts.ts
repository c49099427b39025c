import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Refusal, type SessionView } from '#contracts';
import { Principals, Users } from '#store';
import { Calls } from '../calls/calls.js';
import { Sessions } from './sessions.js';
import { NO_PASSWORD, SignInPolicy } from './sign-in-policy.js';

/** What happens to a user, rather than within one of their organizations. */
@Injectable()
export class Accounts {
  constructor(
    private readonly users: Users,
    private readonly sessions: Sessions,
    private readonly principals: Principals,
    private readonly calls: Calls,
    private readonly policy: SignInPolicy,
  ) {}

  async view(userId: string): Promise<SessionView> {
    const { id, email, name } = await this.users.get(userId);
    const singleSignOn = await this.policy.usesProvider(id);
    return {
      user: { id, email, name, singleSignOn },
      organizations: await this.users.organizationsOf(id),
    };
  }

  /** @param how its name in the audit log of each of the user's organizations */
  async signIn(
    userId: string,
    reply: FastifyReply,
    how: 'sign_in' | 'sso_sign_in' | 'accept_invitation' | 'reset_password' = 'sign_in',
  ): Promise<SessionView | Refusal> {
    const session = await this.view(userId);
    if (session.organizations.length === 0) {
      return new Refusal(
        'permission',
        'You are no longer a member of any organization. If you have been invited again, open the link in the invitation.',
      );
    }
    await this.record(userId, how);
    return this.users.whileUnchanged(userId, async () => {
      // The account may have been linked while its password was checked.
      if (how !== 'sso_sign_in' && (await this.policy.usesProvider(userId))) return NO_PASSWORD;
      await this.sessions.open(userId, reply);
      return session;
    });
  }

  /** Puts what the user has done into the audit log of each of their organizations. */
  async record(userId: string, tool: string): Promise<void> {
    for (const { id: organizationId } of await this.users.organizationsOf(userId)) {
      const caller = { type: 'member', organizationId, userId } as const;
      const principal = await this.principals.of(caller);
      if (principal instanceof Refusal) continue;
      await this.calls.record(this.calls.begin(caller, principal), tool, { result: {} });
    }
  }
}
