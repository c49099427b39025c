import { Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import Provider from 'oidc-provider';
import { Settings } from '#settings';
import { Log } from '#telemetry';
import { type Limiter, Limiters } from '../calls/limiters.js';
import { networkOf } from '../calls/network.js';
import { RESOURCE_METADATA, resourceOf } from './resource.js';
import { knownScopes, SCOPES } from './scopes.js';

const SERVER_METADATA = [
  '/.well-known/oauth-authorization-server',
  '/.well-known/openid-configuration',
];

/** Every other path may store something for a stranger, however the provider comes to read it. */
const UNLIMITED = [...SERVER_METADATA, '/oauth/token', '/oauth/revoke', '/oauth/jwks'];
const STRANGERS_PER_MINUTE = 120;

@Injectable()
export class OAuthEndpoints {
  private readonly strangers: Limiter;

  constructor(
    private readonly provider: Provider,
    private readonly settings: Settings,
    limiters: Limiters,
    log: Log,
  ) {
    this.strangers = limiters.create('oauth', STRANGERS_PER_MINUTE, 60);
    provider.on('server_error', (_context, error) => log.error('An OAuth request failed', error));
  }

  readonly plugin = async (http: FastifyInstance): Promise<void> => {
    for (const path of [RESOURCE_METADATA, `${RESOURCE_METADATA}/mcp`]) {
      http.get(path, (request, reply) =>
        reply.header('access-control-allow-origin', '*').send(this.describeResource(request)),
      );
    }
    // The provider reads bodies itself.
    http.removeAllContentTypeParsers();
    http.addContentTypeParser('*', (_request, _body, done) => done(null));
    const handle = this.provider.callback();
    for (const path of ['/oauth/*', ...SERVER_METADATA]) {
      http.all(
        path,
        { preHandler: (request, reply) => this.throttle(request, reply) },
        (request, reply) => handle(this.asPublished(request), reply.hijack().raw),
      );
    }
  };

  private describeResource(request: FastifyRequest): object {
    const { publicUrl } = this.settings;
    return {
      resource: resourceOf(request, publicUrl),
      resource_name: 'Belay',
      authorization_servers: [publicUrl],
      scopes_supported: SCOPES,
      bearer_methods_supported: ['header'],
    };
  }

  private async throttle(
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<FastifyReply | undefined> {
    if (UNLIMITED.includes(this.urlOf(request).pathname)) return undefined;
    const wait = await this.strangers.count(networkOf(request.ip));
    if (wait === 0) return undefined;
    const problem = {
      error: 'temporarily_unavailable',
      error_description: `Too many requests: wait ${wait} seconds.`,
    };
    return reply.code(429).header('retry-after', wait).send(problem);
  }

  /** The provider makes its addresses from the request, which must not be the caller's to choose. */
  private asPublished(request: FastifyRequest): FastifyRequest['raw'] {
    const [{ raw }, url] = [request, this.urlOf(request)];
    const { protocol, host } = new URL(this.settings.publicUrl);
    Object.assign(raw.headers, {
      'x-forwarded-proto': protocol.slice(0, -1),
      'x-forwarded-host': host,
    });
    if (url.pathname === '/oauth/authorize')
      url.searchParams.set('scope', knownScopes(url.searchParams.get('scope')));
    raw.url = url.pathname + url.search;
    return raw;
  }

  /** With `.` and `..` resolved. The limit and the provider must see the same path. */
  private urlOf({ url }: FastifyRequest): URL {
    return new URL(url, this.settings.publicUrl);
  }
}
