import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { IDToken } from 'openid-client';
import { Refusal } from '#contracts';
import { sentences, signedInAfresh } from '#domain';
import { Identities } from '#store';
import { Log } from '#telemetry';
import { Calls } from '../calls/calls.js';
import { Accounts } from '../members/accounts.js';
import { Sessions } from '../members/sessions.js';
import { SignInPolicy } from '../members/sign-in-policy.js';
import { Admissions, type Arrival } from './admissions.js';
import { type Attempt, Attempts, newAttempt, type Purpose } from './attempts.js';
import { SignInFailure } from './failures.js';
import { IdentityProvider } from './identity-provider.js';
import { Memberships } from './memberships.js';
import { causeOf, errorCodeOf } from './provider-errors.js';

const ATTEMPT_SECONDS = 600;

type Answered = Arrival & { idToken: IDToken };

const ageInSeconds = ({ startedAt }: Attempt): number => (Date.now() - startedAt) / 1000;

/** Sends a browser to the provider, and deals with what it comes back with. */
@Injectable()
export class SignIns {
  constructor(
    private readonly provider: IdentityProvider,
    private readonly attempts: Attempts,
    private readonly admissions: Admissions,
    private readonly memberships: Memberships,
    private readonly identities: Identities,
    private readonly accounts: Accounts,
    private readonly sessions: Sessions,
    private readonly policy: SignInPolicy,
    private readonly calls: Calls,
    private readonly log: Log,
  ) {}

  async begin(purpose: Purpose, reply: FastifyReply): Promise<URL | SignInFailure> {
    const attempt = newAttempt(purpose);
    const url = await this.provider
      .authorizationUrl(attempt)
      .catch((error) => this.failure(error, attempt));
    if (url instanceof URL) this.attempts.keep(attempt, reply);
    return url;
  }

  /** Opens a session, or confirms the one that there is. Either outcome is in the audit log. */
  async finish(attempt: Attempt, reply: FastifyReply): Promise<SignInFailure | undefined> {
    const { confirms } = attempt;
    const answered = await this.redeem(attempt, reply);
    let failure: SignInFailure | undefined;
    if (answered instanceof SignInFailure) failure = answered;
    else if (confirms) failure = await this.confirm(confirms, answered, attempt, reply);
    else failure = await this.signIn(answered, reply);
    if (failure) await this.recordFailure(attempt, failure);
    return failure;
  }

  private async redeem(attempt: Attempt, reply: FastifyReply): Promise<Answered | SignInFailure> {
    if (ageInSeconds(attempt) > ATTEMPT_SECONDS) return new SignInFailure('expired');
    try {
      const { search } = new URL(reply.request.url, 'http://belay.invalid');
      const { tokens, idToken } = await this.provider.redeem(search, attempt);
      const profile = await this.provider.profile(idToken.sub, tokens);
      const { invitation } = attempt;
      return { idToken, profile, invitation, refreshToken: tokens.refresh_token };
    } catch (error) {
      return this.failure(error, attempt);
    }
  }

  private async signIn(arrival: Arrival, reply: FastifyReply): Promise<SignInFailure | undefined> {
    const userId = await this.admissions.admit(arrival);
    if (userId instanceof SignInFailure) return userId;
    if (!arrival.refreshToken) {
      const message =
        'The identity provider gave no refresh token, so unless Belay has an earlier one, this sign-in lasts a day';
      this.log.warn(message, { userId });
    }
    const session = await this.accounts.signIn(userId, reply, 'sso_sign_in');
    return session instanceof Refusal ? new SignInFailure('removed', { who: userId }) : undefined;
  }

  private async confirm(
    userId: string,
    { idToken, profile }: Answered,
    attempt: Attempt,
    { request }: FastifyReply,
  ): Promise<SignInFailure | undefined> {
    if ((await this.sessions.userOf(request)) !== userId) return new SignInFailure('expired');
    const { issuer } = this.provider;
    const identity = await this.identities.find({ issuer, subject: profile.subject });
    if (identity?.userId !== userId) return new SignInFailure('another-person');
    if (!signedInAfresh(idToken, ageInSeconds(attempt))) return new SignInFailure('not-afresh');
    if (!(await this.memberships.locked(() => this.memberships.follow(userId, profile)))) {
      return new SignInFailure('no-group');
    }
    await this.accounts.record(userId, 'sso_confirm');
    await this.sessions.confirm(request);
    return undefined;
  }

  private failure(error: unknown, { confirms }: Attempt): SignInFailure {
    const [code, cause] = [errorCodeOf(error), causeOf(error)];
    if (code === 'access_denied') return new SignInFailure('provider-refused', { cause });
    this.log.warn('A sign-in through the identity provider failed', { cause });
    // `max_age=0` is what sets this request apart from the one that signed them in.
    const unsupported = confirms !== undefined && code === 'invalid_request';
    return new SignInFailure(unsupported ? 'not-afresh' : 'provider-failed', { cause });
  }

  private async recordFailure({ confirms }: Attempt, result: SignInFailure): Promise<void> {
    const belay = { type: 'system', organizationId: await this.policy.organizationId() } as const;
    const call = this.calls.begin(belay, belay);
    const { who = confirms, cause } = result.circumstances;
    call.target = who;
    call.detail = sentences(result.failure, cause && `(${cause})`);
    await this.calls.record(call, confirms ? 'sso_confirm' : 'sso_sign_in', { result });
  }
}
