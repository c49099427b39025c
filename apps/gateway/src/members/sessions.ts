import type { CookieSerializeOptions } from '@fastify/cookie';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { hashToken, mintToken, TOKEN_PREFIX } from '#secrets';
import { Settings } from '#settings';
import { Users } from '#store';
import { API_PREFIX } from '../api/route.js';
import { SignInPolicy } from './sign-in-policy.js';

export const SESSION_COOKIE = 'belay_session';
const SESSION_SECONDS = 14 * 24 * 3600;
const CONFIRMATION_MS = 5 * 60_000;

@Injectable()
export class Sessions {
  readonly cookie: CookieSerializeOptions;

  constructor(
    private readonly users: Users,
    private readonly policy: SignInPolicy,
    { publicUrl }: Settings,
  ) {
    this.cookie = {
      // A browser sends a cookie to every port of a host, and so to the apps that run beside Belay.
      path: `/${API_PREFIX}`,
      httpOnly: true,
      // So that a link to the API opens signed in. No GET changes anything on this cookie alone.
      sameSite: 'lax',
      secure: publicUrl.startsWith('https:'),
    };
  }

  async open(userId: string, reply: FastifyReply): Promise<void> {
    const token = mintToken('session');
    const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
    await this.users.openSession({ tokenHash: hashToken(token), userId, expiresAt });
    reply.setCookie(SESSION_COOKIE, token, { ...this.cookie, maxAge: SESSION_SECONDS });
    if (isObsolete(reply.request.cookies[SESSION_COOKIE])) {
      reply.clearCookie(SESSION_COOKIE, { ...this.cookie, path: '/' });
    }
  }

  async userOf({ cookies }: FastifyRequest): Promise<string | undefined> {
    const token = cookies[SESSION_COOKIE];
    if (!token || isObsolete(token)) return undefined;
    const session = await this.users.session(hashToken(token));
    return session && (await this.policy.allowsSession(session.userId))
      ? session.userId
      : undefined;
  }

  /** The member has just signed in again at the provider. */
  confirm(request: FastifyRequest): Promise<void> {
    return this.users.confirmSession(tokenHashOf(request));
  }

  /** A confirmation is good for one request, as a password is. */
  takeConfirmation(request: FastifyRequest): Promise<boolean> {
    const since = new Date(Date.now() - CONFIRMATION_MS);
    return this.users.takeConfirmation(tokenHashOf(request), since);
  }

  async close(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    await this.users.closeSession(tokenHashOf(request));
    reply.clearCookie(SESSION_COOKIE, this.cookie);
  }
}

const tokenHashOf = ({ cookies }: FastifyRequest): string =>
  hashToken(cookies[SESSION_COOKIE] ?? '');

/** Version 0.1's session tokens have no prefix, so the mask would not hide one in an app's log. */
const isObsolete = (token: string | undefined): boolean =>
  token !== undefined && !token.startsWith(TOKEN_PREFIX.session);
