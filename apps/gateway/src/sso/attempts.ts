import type { CookieSerializeOptions } from '@fastify/cookie';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { randomToken, Vault } from '#secrets';
import { API_PREFIX } from '../api/route.js';
import { Sessions } from '../members/sessions.js';

const COOKIE = 'belay_sso';
/** Longer than an attempt lasts, so that a late one still leads back to its page. */
const COOKIE_SECONDS = 24 * 3600;

export interface Purpose {
  /** A page of the console, as a path with its query. */
  returnTo: string;
  /** The user who is signing in again, for what a session alone is not enough for. */
  confirms?: string;
  /** The hash of the token of an invitation that the sign-in accepts. */
  invitation?: string;
}

/** One trip to the provider and back. */
export interface Attempt extends Purpose {
  state: string;
  nonce: string;
  verifier: string;
  startedAt: number;
}

export const newAttempt = (purpose: Purpose): Attempt => ({
  ...purpose,
  state: randomToken(),
  nonce: randomToken(),
  verifier: randomToken(),
  startedAt: Date.now(),
});

/** Keeps an attempt in a sealed cookie. So any replica can finish it, and only in the browser that began it. */
@Injectable()
export class Attempts {
  private readonly cookie: CookieSerializeOptions;

  constructor(
    private readonly vault: Vault,
    sessions: Sessions,
  ) {
    this.cookie = { ...sessions.cookie, path: `/${API_PREFIX}/sso` };
  }

  keep(attempt: Attempt, reply: FastifyReply): void {
    const sealed = this.vault.seal(JSON.stringify(attempt), [COOKIE]);
    reply.setCookie(COOKIE, sealed, { ...this.cookie, maxAge: COOKIE_SECONDS });
  }

  /** Leaves an attempt with another state alone: it may be under way in another tab. */
  take(state: string | undefined, reply: FastifyReply): Attempt | undefined {
    const attempt = this.open(reply.request.cookies[COOKIE] ?? '');
    if (!attempt || attempt.state !== state) return undefined;
    reply.clearCookie(COOKIE, this.cookie);
    return attempt;
  }

  private open(sealed: string): Attempt | undefined {
    try {
      return JSON.parse(this.vault.open(sealed, [COOKIE])) as Attempt;
    } catch {
      // There is none, or Belay did not seal it.
      return undefined;
    }
  }
}
