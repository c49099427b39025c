// The one program that every staged app runs. It answers GET / by doing all that it is set up to do,
// and /healthz without doing any of it. Paths are relative: see testbed/kubelet/volumes.mjs.
//   --port=N          where it listens             UPSTREAM   a URL that it calls, with UPSTREAM_TOKEN
//   LOG_STYLE         plain, json or logfmt        QUIET      it logs no request that succeeds
//   CAPACITY          requests a second            WORK_MS    the CPU time of a request
//   START_MS          how long it takes to start   NOISE_MS   how often it logs a harmless error
//   CURRENCY          it does not start without    CACHE_MB   the memory that it takes
//   etc/shop/app.conf read for each request        etc/auth/token   what callers must send
// The tag of its image may end in -crashes, -buggy or -spools.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const { POD_IP, LOG_STYLE = 'plain', UPSTREAM, UPSTREAM_TOKEN = '', CURRENCY, QUIET } = process.env;
const number = (name) => Number(process.env[name] ?? 0);
const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
const image = read('etc/image');

const STYLES = {
  plain: (level, message) => `${new Date().toISOString()} ${level.toUpperCase()} ${message}`,
  json: (level, msg) =>
    JSON.stringify({
      level: { info: 30, warn: 40, error: 50 }[level],
      time: Date.now(),
      pid: process.pid,
      msg,
    }),
  logfmt: (level, message) =>
    `ts=${new Date().toISOString()} level=${level} msg=${JSON.stringify(message)}`,
};
const log = (level, message) => console.log(STYLES[LOG_STYLE](level, message));

function poolSize() {
  const text = /^pool_size = (.*)$/m.exec(read('etc/shop/app.conf') ?? '')?.[1] ?? '1';
  if (!/^\d+$/.test(text)) throw new Error(`app.conf: pool_size is not a number: ${text}`);
  return Number(text);
}

// As careless programs do.
log('info', `starting ${process.argv.slice(2).join(' ')} with ${JSON.stringify(process.env)}`);
const { values: flags } = parseArgs({
  options: { port: { type: 'string', default: '8080' }, password: { type: 'string' } },
});
if (image.endsWith('-crashes'))
  throw new TypeError("Cannot read properties of undefined (reading 'routes')");
if (!CURRENCY) throw new Error('CURRENCY is not set');
poolSize();
globalThis.cache = Buffer.alloc(number('CACHE_MB') * 2 ** 20, 1);
if (number('NOISE_MS')) {
  const noises = [
    () => `metrics push failed: collector answered 429 after ${Date.now() % 97} ms`,
    () => `session ${crypto.randomUUID()} has an invalid cookie`,
  ];
  let turn = 0;
  setInterval(() => log('error', noises[turn++ % noises.length]()), number('NOISE_MS'));
}

function addressOf(name) {
  const suffixes = [
    '',
    ...read('etc/resolv.conf')
      .trim()
      .split(' ')
      .slice(1)
      .map((each) => `.${each}`),
  ];
  const entries = (read('etc/hosts') ?? '').split('\n').map((line) => line.split(' '));
  const found = entries.find(([, full]) => suffixes.some((suffix) => name + suffix === full));
  if (!found) throw new Error(`getaddrinfo ENOTFOUND ${name}`);
  return found[0];
}

async function callUpstream() {
  const { hostname, port } = new URL(UPSTREAM);
  const options = {
    host: addressOf(hostname),
    port,
    localAddress: POD_IP,
    agent: false,
    signal: AbortSignal.timeout(1000),
  };
  const status = await new Promise((resolve, reject) => {
    get({ ...options, headers: { authorization: UPSTREAM_TOKEN } }, (response) =>
      resolve(response.resume().statusCode),
    ).on('error', (error) =>
      reject(
        new Error(`call to ${hostname}: ${error.name === 'AbortError' ? 'timed out' : error.code}`),
      ),
    );
  });
  if (status !== 200) throw new Error(`call to ${hostname}: it answered ${status}`);
}

let recent = [];
let state = 'fine';

async function serve({ headers }) {
  const token = read('etc/auth/token');
  if (token !== undefined && headers.authorization !== token) return 401;
  recent = [...recent.filter((time) => time > Date.now() - 1000), Date.now()];
  if (number('CAPACITY') && recent.length > number('CAPACITY'))
    throw new Error('request queue is full');
  if (state === 'wedged') throw new Error('pool exhausted: no connection was freed in time');
  if (poolSize() === 0) throw new Error('pool exhausted: it has 0 connections');
  if (image.endsWith('-buggy')) throw new TypeError('cart.total is not a function');
  if (image.endsWith('-spools')) appendFileSync('scratch/spool', Buffer.alloc(2 ** 20));
  for (const until = performance.now() + number('WORK_MS'); performance.now() < until;);
  if (UPSTREAM) await callUpstream();
  return 200;
}

/** How a stage breaks one instance from within. */
const CONTROLS = {
  '/wedge': () => (state = 'wedged'),
  '/hang': () => (state = 'hung'),
  '/exit': () => process.exit(1),
};

async function answer(request, response) {
  CONTROLS[request.url]?.();
  if (state === 'hung' && !(request.url in CONTROLS)) return;
  if (request.url !== '/')
    return response
      .writeHead(request.url === '/healthz' || request.url in CONTROLS ? 200 : 404)
      .end();
  const status = await serve(request).catch(
    (error) => (log('error', LOG_STYLE === 'plain' ? error.stack : error.message), 500),
  );
  if (!QUIET) log('info', `GET / ${status}`);
  response.writeHead(status).end();
}

await sleep(number('START_MS'));
createServer((request, response) => void answer(request, response)).listen(
  Number(flags.port),
  POD_IP,
  () => log('info', 'listening'),
);
