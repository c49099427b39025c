import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { NewCheck } from '#contracts';
import { probe } from './probe.js';

function* endless() {
  for (;;) yield 'x'.repeat(65_536);
}

const WELCOME_IN_GBK = Buffer.from('bbb6d3ad', 'hex');
const PAGES: Record<string, [Record<string, string>, Buffer | string]> = {
  '/gbk': [{ 'content-type': 'text/html; charset="GBK"' }, WELCOME_IN_GBK],
  '/meta': [{}, Buffer.concat([Buffer.from('<meta charset=gb2312>'), WELCOME_IN_GBK])],
  '/utf-16': [{}, Buffer.from('\uFEFF欢迎', 'utf16le')],
  '/mislabelled': [{ 'content-type': 'text/html; charset=iso-8859-1' }, '欢迎'],
  '/unknown-charset': [{ 'content-type': 'text/html; charset=none' }, 'Hello'],
  '/gzip': [{ 'content-encoding': 'gzip' }, gzipSync('欢迎')],
  '/big-header': [{ 'x-big': 'x'.repeat(20_000) }, ''],
  '/huge-header': [{ 'x-big': 'x'.repeat(300_000) }, ''],
};

const asked: string[] = [];
const server = createServer(({ url = '', headers }, response) => {
  asked.push(url);
  const page = PAGES[url];
  if (page) response.writeHead(200, page[0]).end(page[1]);
  else if (url === '/host') response.end(`<${headers.host}>`);
  else if (url.startsWith('/endless')) Readable.from(endless()).pipe(response);
  else if (url.startsWith('/stalls')) response.write('x');
  else if (url.startsWith('/moved')) response.writeHead(302, { location: '/elsewhere' }).end();
  else if (url.startsWith('/broken')) response.writeHead(503).end('Welcome');
  else response.end(`Welcome, ${String(headers['x-token'])}`);
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close().closeAllConnections());

function read(path: string, check: object) {
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
  return probe(NewCheck.parse({ name: 'n', url, ...check }), new AbortController().signal);
}

test.each([
  [
    '/',
    { keyword: 'Welcome, abc', header: { name: 'X-Token', value: 'abc' } },
    'passing',
    'with the keyword',
  ],
  ['/', { keyword: 'Goodbye' }, 'failing', 'without the keyword.'],
  ['/broken', { keyword: 'Welcome' }, 'failing', 'HTTP 503.'],
  ['/gbk', { keyword: '欢迎' }, 'passing', 'with the keyword'],
  ['/meta', { keyword: '欢迎' }, 'passing', 'with the keyword'],
  ['/utf-16', { keyword: '欢迎' }, 'passing', 'with the keyword'],
  ['/mislabelled', { keyword: '欢迎' }, 'passing', 'with the keyword'],
  ['/gzip', { keyword: '欢迎' }, 'passing', 'with the keyword'],
  ['/unknown-charset', { keyword: '欢迎' }, 'failing', 'without the keyword'],
  ['/big-header', {}, 'passing', 'HTTP 200.'],
  ['/huge-header', {}, 'failing', 'its headers are too large'],
  ['/host', { keyword: '<127.0.0.1:' }, 'passing', 'with the keyword'],
  [
    '/host',
    { keyword: '<shop.example.test>', header: { name: 'Host', value: 'shop.example.test' } },
    'passing',
    'with the keyword',
  ],
  ['/moved', {}, 'failing', 'HTTP 302.'],
  ['/endless', {}, 'passing', 'HTTP 200.'],
  ['/endless', { keyword: 'Welcome' }, 'failing', 'in its first MiB'],
  ['/stalls', { keyword: 'Welcome', timeoutSeconds: 1 }, 'failing', 'within 1 s'],
])('an uptime check of %s with %j is %s', async (path, check, status, words) => {
  expect(await read(path, { kind: 'uptime', ...check })).toEqual({
    status,
    detail: expect.stringContaining(words),
  });
  expect(asked).not.toContain('/elsewhere');
});

test.each([
  ['/', {}, 'not an instant vector'],
  ['/broken', {}, 'HTTP 503'],
  ['/endless', {}, 'over 1 MiB'],
  ['/stalls', { timeoutSeconds: 1 }, 'within 1 s'],
])('a threshold at %s, which is no Prometheus, is unknown', async (path, check, words) => {
  expect(await read(path, { kind: 'threshold', query: 'up', threshold: 0, ...check })).toEqual({
    status: 'unknown',
    detail: expect.stringContaining(words),
  });
});
