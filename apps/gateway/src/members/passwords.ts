import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Refusal } from '#contracts';
import { verifyPassword } from '#secrets';
import { type UserRow, Users } from '#store';
import { type Limiter, Limiters } from '../calls/limiters.js';
import { networkOf } from '../calls/network.js';
import { SignInPolicy } from './sign-in-policy.js';

export const Password = z.string().max(1024);
export const NewPassword = Password.min(8, 'Must have at least 8 characters');

const WINDOW_SECONDS = 300;

/** Every check of a password goes through here, and is throttled. */
@Injectable()
export class Passwords {
  private readonly byPair: Limiter;
  private readonly byAccount: Limiter;
  private readonly byAddress: Limiter;

  constructor(
    private readonly users: Users,
    private readonly policy: SignInPolicy,
    limiters: Limiters,
  ) {
    // Tightest on the pair, so that a stranger's guesses do not at once lock the owner out.
    this.byPair = limiters.create('password-pair', 10, WINDOW_SECONDS);
    this.byAccount = limiters.create('password-account', 100, WINDOW_SECONDS);
    this.byAddress = limiters.create('password-address', 300, WINDOW_SECONDS);
  }

  /** Undefined if there is no such account, it may use no password, or the password is wrong. */
  async check(
    email: string,
    password: string,
    address: string,
  ): Promise<UserRow | Refusal | undefined> {
    const network = networkOf(address);
    const pair = `${email} ${network}`;
    // Counted before the check, so that guesses sent all at once are counted too.
    const wait =
      (await this.byPair.count(pair)) ||
      (await this.byAddress.count(network)) ||
      (await this.byAccount.count(email));
    if (wait > 0) {
      const message = `Too many password attempts. Try again in ${wait} seconds.`;
      return new Refusal('rate-limit', message, { retryAfterSeconds: wait });
    }
    const user = await this.users.byEmail(email);
    const hash = user && !(await this.policy.passwordRefusal(user)) ? user.passwordHash : null;
    if (!(await verifyPassword(password, hash ?? undefined)) || !user) return undefined;
    await Promise.all([this.byPair.forget(pair), this.byAccount.forget(email)]);
    return user;
  }

  /** Checks the member's password again, for an action that needs more than a session. */
  async confirm(userId: string, password: string, address: string): Promise<Refusal | undefined> {
    const account = await this.users.get(userId);
    const user =
      (await this.policy.passwordRefusal(account)) ??
      (await this.check(account.email, password, address));
    if (!user) return new Refusal('wrong-password', 'The password is wrong.');
    return user instanceof Refusal ? user : undefined;
  }
}
