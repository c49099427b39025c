import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import files from '@fastify/static';
import type { FastifyReply } from 'fastify';
import type { ServiceApp } from '#service';
import { pageHeaders } from './headers.js';
import { NOT_PAGES } from './not-pages.js';

const BUILT = join(
  dirname(createRequire(import.meta.url).resolve('#package.json')),
  'dist/console',
);
const PAGE = join(BUILT, 'index.html');

/** Where the build leaves room for a nonce: see the console's vite.config.ts. */
const NONCE_MARK = '__CSP_NONCE__';

export async function serveConsole(app: ServiceApp): Promise<void> {
  const http = app.getHttpAdapter().getInstance();
  await http.register(files, {
    root: join(BUILT, 'assets'),
    prefix: '/assets/',
    index: false,
    preCompressed: true,
    suppressWarning: true,
    // Each name holds a hash of the file's content.
    immutable: true,
    maxAge: '365d',
  });
  http.get('/*', (request, reply) =>
    NOT_PAGES.test(request.url) ? reply.callNotFound() : sendPage(reply),
  );
}

/** Read each time, so that a new build never leaves it naming assets that are gone. */
async function sendPage(reply: FastifyReply): Promise<FastifyReply> {
  if (!existsSync(PAGE)) {
    return reply.code(503).send('The console has not been built. Run `npm run build`.\n');
  }
  const nonce = randomBytes(18).toString('base64');
  const page = await readFile(PAGE, 'utf8');
  return reply.headers(pageHeaders(nonce)).send(page.replaceAll(NONCE_MARK, nonce));
}
