import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { freePort } from '../../../../../../test/support/ports.js';
import { probe } from './probe.js';

async function verdictOn(answer: RequestListener, check = {}, host = '127.0.0.1') {
  const server = createServer(answer);
  await once(server.listen(0, host), 'listening');
  const { port } = server.address() as AddressInfo;
  try {
    return (await probe({ port, healthPath: '/up', ...check }, 0)).unready;
  } finally {
    server.close().closeAllConnections();
  }
}

const ok: RequestListener = (_request, response) => response.end();
const header =
  (bytes: number): RequestListener =>
  (_request, response) =>
    response.setHeader('x-big', 'x'.repeat(bytes)).end();
const redirect =
  (to: string, then = 200): RequestListener =>
  ({ url, socket }, response) => {
    const location = to.replace('PORT', String(socket.localPort));
    response.writeHead(url === '/up' ? 301 : then, { location }).end();
  };
const onlyShop: RequestListener = ({ headers }, response) =>
  response.writeHead(headers.host === 'shop.example.test' ? 200 : 400).end();
const SHOP = { healthHost: 'shop.example.test' };

test.each<[string, RequestListener, object?]>([
  ['answers after 2.5 s', (_request, response) => void setTimeout(() => response.end(), 2500)],
  ['sends 20 KB of headers', header(20_000)],
  ['redirects to a path', redirect('/up/')],
  ['redirects to its own address', redirect('http://127.0.0.1:PORT/up/')],
  ['redirects to the name that it was asked by', redirect('http://shop.example.test/up/'), SHOP],
  ['wants the Host that is set', onlyShop, SHOP],
])('an app that %s is healthy', async (_case, answer, check = {}) => {
  expect(await verdictOn(answer, check)).toBeUndefined();
});

test.each<[string, RequestListener, object?]>([
  ['gets no answer within 1 s', () => undefined, { healthTimeoutSeconds: 1 }],
  ['over 256 KiB of headers', header(300_000)],
  ['answers 301, and points to https://localhost/in. ', redirect('https://localhost/in?token=abc')],
  ['leads to /up/, which answers 503.', redirect('/up/', 503)],
  ['redirected more than 5 times', redirect('/up')],
  ['answers 400. Its Host header was localhost:', onlyShop],
  ['not valid HTTP', ({ socket }) => socket.end('+OK\r\n')],
  ['closes the connection', ({ socket }) => socket.destroy()],
])('a failure says: %s', async (words, answer, check = {}) => {
  expect(await verdictOn(answer, check)).toContain(words);
});

const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some((each) => each?.address === '::1');

(hasIpv6 ? test : test.skip)('an app that listens only on ::1 is healthy', async () => {
  expect(await verdictOn(ok, {}, '::1')).toBeUndefined();
  expect(await verdictOn(ok, { healthPath: undefined }, '::1')).toBeUndefined();
});

test('a closed port is told from an app that does not answer', async () => {
  expect(await probe({ port: await freePort(), healthPath: '/up' }, 0)).toEqual({
    listening: false,
    unready: expect.stringContaining('nothing listens'),
  });
});
