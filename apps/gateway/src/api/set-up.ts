import cookie from '@fastify/cookie';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { ServiceApp } from '#service';
import { VERSION } from '#settings';
import { describeWebhook } from '../alerts/webhook.js';
import { SESSION_COOKIE } from '../members/sessions.js';
import { API_PREFIX } from './route.js';
import { ValidationPipe } from './validation.pipe.js';

export async function setUpApi(app: ServiceApp): Promise<void> {
  app.setGlobalPrefix(API_PREFIX).useGlobalPipes(new ValidationPipe());
  const http = app.getHttpAdapter().getInstance();
  await http.register(cookie);

  // Many clients send the JSON content type with no body at all.
  const parseJson = http.getDefaultJsonParser('error', 'error');
  http.removeAllContentTypeParsers();
  http.addContentTypeParser<string>(
    'application/json',
    { parseAs: 'string' },
    (request, body, done) => parseJson(request, body || '{}', done),
  );
  http.addHook('onRequest', (_request, reply, done) => {
    reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    done();
  });

  let document: object | undefined;
  http.get(`/${API_PREFIX}/openapi.json`, () => (document ??= describeApi(app)));
}

function describeApi(app: ServiceApp): object {
  const outline = new DocumentBuilder()
    .setTitle('Belay')
    .setVersion(VERSION)
    .addCookieAuth(SESSION_COOKIE, { type: 'apiKey' }, 'session')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'belay_pk_…' }, 'personalKey')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'belay_as_…' }, 'alertSourceKey')
    .addSecurityRequirements('session')
    .addSecurityRequirements('personalKey')
    .build();
  const document = SwaggerModule.createDocument(app, outline);
  return { ...document, paths: { ...document.paths, ...describeWebhook() } };
}
