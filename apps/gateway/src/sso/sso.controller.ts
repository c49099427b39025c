import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { line, Refusal } from '#contracts';
import { hashToken } from '#secrets';
import { Settings } from '#settings';
import { MailServer } from '#store';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';
import { type Limiter, Limiters } from '../calls/limiters.js';
import { networkOf } from '../calls/network.js';
import { SignInPolicy } from '../members/sign-in-policy.js';
import { Attempts, type Purpose } from './attempts.js';
import { isFailure, SignInFailure } from './failures.js';
import { ReturnAddress } from './return-address.js';
import { SignIns } from './sign-ins.js';

const REQUESTS_PER_MINUTE = 120;

const Outcome = z.object({
  outcome: z.string().max(100).optional().describe('What follows `#sso=` on the page returned to'),
});
const Methods = z
  .object({
    singleSignOn: z.boolean(),
    passwords: z.boolean(),
    noMail: z.literal(true).optional().describe('Belay has no mail server to send a reset link'),
    failure: z.string().optional().describe('In words, if the outcome is a failure'),
  })
  .meta({ id: 'SignInMethods' });
const Return = z.strictObject({ returnTo: ReturnAddress.prefault('/') });
const SignIn = Return.extend({
  invitation: line(100).optional().describe('The token of an invitation to accept'),
});
const Redirect = z.object({ redirectTo: z.string().describe('Where to send the browser') });
type Redirect = z.infer<typeof Redirect>;
const Callback = z.object({ state: z.string().optional() });

const NOT_SET_UP = new Refusal('not-found', 'Single sign-on is not set up: see BELAY_OIDC_ISSUER.');

@Controller()
export class SsoController {
  private readonly requests: Limiter;

  constructor(
    private readonly signIns: SignIns,
    private readonly attempts: Attempts,
    private readonly policy: SignInPolicy,
    private readonly settings: Settings,
    private readonly mailServer: MailServer,
    limiters: Limiters,
  ) {
    this.requests = limiters.create('sso-requests', REQUESTS_PER_MINUTE, 60);
  }

  @Get('sign-in-methods')
  @Route({ name: 'get_sign_in_methods', permission: 'public' }, 'See how to sign in', Methods)
  async methods(
    @Query({ schema: Outcome }) { outcome = '' }: z.infer<typeof Outcome>,
  ): Answer<z.infer<typeof Methods>> {
    const { singleSignOn, passwords } = this.policy;
    const failure = isFailure(outcome) ? new SignInFailure(outcome).message : undefined;
    const noMail = (await this.mailServer.isMissing()) || undefined;
    return { singleSignOn, passwords, noMail, failure };
  }

  @Post('sso/sign-in')
  @Route(
    { name: 'begin_sso_sign_in', permission: 'public' },
    'Begin to sign in through the identity provider',
    Redirect,
  )
  signIn(
    @Body({ schema: SignIn }) { returnTo, invitation }: z.infer<typeof SignIn>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Answer<Redirect> {
    return this.begin({ returnTo, invitation: invitation && hashToken(invitation) }, reply);
  }

  @Post('sso/confirm')
  @Route(
    { name: 'begin_sso_confirm', permission: 'own-account' },
    'Begin to sign in again, in place of giving a password',
    Redirect,
  )
  async confirm(
    @Body({ schema: Return }) { returnTo }: z.infer<typeof Return>,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Call() { principal }: MemberCall,
  ): Answer<Redirect> {
    if (await this.policy.usesProvider(principal.id)) {
      return this.begin({ returnTo, confirms: principal.id }, reply);
    }
    return new Refusal('wrong-state', 'You do not use single sign-on: give your password.');
  }

  @Get('sso/callback')
  @Route(
    { name: 'finish_sso', permission: 'public' },
    'Where the identity provider sends the browser back to',
    undefined,
    { status: 303, anyOrigin: true },
  )
  async callback(
    @Query({ schema: Callback }) { state }: z.infer<typeof Callback>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Answer<undefined> {
    const refusal = await this.refusal(reply.request);
    if (refusal) return refusal;
    const attempt = this.attempts.take(state, reply);
    const failed = attempt
      ? await this.signIns.finish(attempt, reply)
      : new SignInFailure('expired');
    const outcome = failed?.failure ?? (attempt?.confirms && 'confirmed');
    const page = this.settings.publicUrl + (attempt?.returnTo ?? '/');
    reply.header('location', outcome ? `${page}#sso=${outcome}` : page);
    return undefined;
  }

  private async begin(purpose: Purpose, reply: FastifyReply): Answer<Redirect> {
    const { request } = reply;
    const url =
      (await this.refusal(request)) ??
      this.aliasRefusal(request) ??
      (await this.signIns.begin(purpose, reply));
    return url instanceof Refusal ? url : { redirectTo: url.href };
  }

  private async refusal({ ip }: FastifyRequest): Promise<Refusal | undefined> {
    if (!this.policy.singleSignOn) return NOT_SET_UP;
    const wait = await this.requests.count(networkOf(ip));
    if (wait === 0) return undefined;
    const message = `Too many sign-ins from this address. Try again in ${wait} seconds.`;
    return new Refusal('rate-limit', message, { retryAfterSeconds: wait });
  }

  /** A cookie that is set for `localhost` does not come back to `127.0.0.1`. */
  private aliasRefusal({ headers: { origin } }: FastifyRequest): Refusal | undefined {
    const { publicUrl } = this.settings;
    if (origin === undefined || origin === publicUrl) return undefined;
    return new Refusal('foreign-origin', `For single sign-on, open Belay at ${publicUrl}.`);
  }
}
