import type { CookieSerializeOptions } from '@fastify/cookie';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { hashToken, mintToken, TOKEN_PREFIX } from '#secrets';
import { Settings } from '#settings';
import { Users } from '#store';
import { API_PREFIX } from '../api/route.js';

export const SESSION_COOKIE = 'belay_session';
const SESSION_SECONDS = 14 * 24 * 3600;

@Injectable()
export class Sessions {
  private readonly cookie: CookieSerializeOptions;

  constructor(
    private readonly users: Users,
    { publicUrl }: Settings,
  ) {
    this.cookie = {
      // A browser sends a cookie to every port of a host, and so to the apps that run beside Belay.
      path: `/${API_PREFIX}`,
      httpOnly: true,
      // So that a link to the API opens signed in. No GET changes anything.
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
    return (await this.users.session(hashToken(token)))?.userId;
  }

  async close({ cookies }: FastifyRequest, reply: FastifyReply): Promise<void> {
    await this.users.closeSession(hashToken(cookies[SESSION_COOKIE] ?? ''));
    reply.clearCookie(SESSION_COOKIE, this.cookie);
  }
}

/** Version 0.1 made sessions that the mask cannot know, and that may stand in an app's log. */
const isObsolete = (token: string | undefined): boolean =>
  token !== undefined && !token.startsWith(TOKEN_PREFIX.session);
