import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Refusal } from '#contracts';
import { Password, Passwords } from './passwords.js';
import { Sessions } from './sessions.js';
import { SignInPolicy } from './sign-in-policy.js';

/** The body of a request for which a session alone is not enough. */
export const Confirmation = z.strictObject({
  password: Password.optional().describe(
    'A member who uses single sign-on leaves it out, and first signs in again: `POST /sso/confirm`',
  ),
});
export type Confirmation = z.infer<typeof Confirmation>;

const SIGN_IN_AGAIN = new Refusal(
  'confirmation-required',
  'For this you must first sign in again at your identity provider.',
);

/** Has a member prove again who they are, in the way in which they sign in. */
@Injectable()
export class Confirmations {
  constructor(
    private readonly policy: SignInPolicy,
    private readonly passwords: Passwords,
    private readonly sessions: Sessions,
  ) {}

  async check(
    userId: string,
    { password }: Confirmation,
    request: FastifyRequest,
  ): Promise<Refusal | undefined> {
    if (await this.policy.usesProvider(userId)) {
      return (await this.sessions.takeConfirmation(request)) ? undefined : SIGN_IN_AGAIN;
    }
    return password === undefined
      ? new Refusal('invalid-arguments', 'password: Must be given.')
      : this.passwords.confirm(userId, password, request.ip);
  }
}
