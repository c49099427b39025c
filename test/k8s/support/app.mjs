// The app in the test pods. It listens on its pod's own address.
//   NEEDS=A,B   crashes unless those are set      CRASH     crashes
//   SLOW_MS     waits before it listens           UNHEALTHY fails its health check
//   EXIT_AFTER_MS  crashes so long after its start    IGNORES_SIGTERM
//   FAILING     its /metrics count failed requests, as they also do between /fail and /recover
import { createServer } from 'node:http';

const { POD_IP, NEEDS = '', CRASH, SLOW_MS = 0, UNHEALTHY } = process.env;
console.log(`starting with ${JSON.stringify(process.env)}`);

const missing = NEEDS.split(',').find((name) => name && !process.env[name]);
if (missing || CRASH) {
  console.error(missing ? `fatal: ${missing} is not set` : `fatal: told to crash by ${CRASH}`);
  process.exit(3);
}

const { EXIT_AFTER_MS, IGNORES_SIGTERM } = process.env;
if (EXIT_AFTER_MS) setTimeout(() => process.exit(3), Number(EXIT_AFTER_MS));
if (IGNORES_SIGTERM) process.on('SIGTERM', () => undefined);

let failing = Boolean(process.env.FAILING);
const served = { 200: 0, 500: 0 };

/** Each scrape finds ten more requests. */
function metrics() {
  served[failing ? 500 : 200] += 10;
  return Object.entries(served)
    .map(([code, count]) => `http_requests_total{code="${code}"} ${count}\n`)
    .join('');
}

const server = createServer((request, response) => {
  response.setHeader('connection', 'close');
  if (request.url === '/metrics')
    return void response.setHeader('content-type', 'text/plain; version=0.0.4').end(metrics());
  if (['/fail', '/recover'].includes(request.url)) failing = request.url === '/fail';
  if (request.url === '/health') response.statusCode = UNHEALTHY ? 500 : 200;
  if (request.url === '/lookup') console.error(`ENOTFOUND ${process.env.DB_HOST}`);
  response.end(JSON.stringify({ pid: process.pid, env: process.env }));
});
setTimeout(() => server.listen(8080, POD_IP), Number(SLOW_MS));
