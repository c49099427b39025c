import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Agent, createServer, request } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { STATE } from '../../k8s/support/cluster.js';

export interface Request {
  method: string;
  url: URL;
  body: string;
}

const API_SERVER = 'https://127.0.0.1:6443';

const failure = (code: number, reason: string, message: string) => ({
  kind: 'Status',
  apiVersion: 'v1',
  metadata: {},
  status: 'Failure',
  code,
  reason,
  message,
});

const THROTTLED = {
  ...failure(429, 'TooManyRequests', 'Too many requests, please try again later.'),
  details: { retryAfterSeconds: 1 },
};
const EXPIRED = { type: 'ERROR', object: failure(410, 'Expired', 'too old resource version') };

/** Stands between Belay and the API server, and answers as a server does that is overloaded, or whose watches fall behind. */
export class Front {
  /** Whether the next request gets a 429. */
  throttles = () => false;
  /** Planted bugs. Each may change a request. */
  readonly tamperers: ((request: Request) => void)[] = [];
  private readonly watches = new Map<ServerResponse, { isBehind: boolean }>();
  private readonly cert = readFileSync(join(STATE, 'tls.crt'));
  private readonly agent = new Agent({ ca: this.cert, keepAlive: true });
  private readonly server = createServer(
    { cert: this.cert, key: readFileSync(join(STATE, 'tls.key')) },
    (incoming, response) => void this.serve(incoming, response).catch(() => response.destroy()),
  );

  /** Resolves to its address. */
  async listen() {
    await once(this.server.listen(0, '127.0.0.1').unref(), 'listening');
    return `https://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** The watches that are open get no more events. */
  fallBehind() {
    for (const watch of this.watches.values()) watch.isBehind = true;
  }

  /** Those that are behind end with 410 Gone. */
  expire() {
    for (const [response, { isBehind }] of this.watches)
      if (isBehind) response.end(`${JSON.stringify(EXPIRED)}\n`);
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse) {
    const url = new URL(API_SERVER + incoming.url);
    const sent = { method: incoming.method!, url, body: await text(incoming) };
    if (this.throttles()) {
      response.writeHead(429, { 'content-type': 'application/json', 'retry-after': '1' });
      return void response.end(JSON.stringify(THROTTLED));
    }
    for (const tamper of this.tamperers) tamper(sent);

    const { 'accept-encoding': _, 'transfer-encoding': __, ...rest } = incoming.headers;
    const headers = { ...rest, 'content-length': Buffer.byteLength(sent.body) };
    const outgoing = request(url, { method: sent.method, headers, agent: this.agent });
    outgoing.on('error', () => response.destroy()).end(sent.body);
    const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
    answer.on('error', () => response.destroy());
    if (response.destroyed) return void answer.destroy();
    response.on('close', () => answer.destroy());
    response.writeHead(answer.statusCode!, answer.headers);
    if (url.searchParams.has('watch') && answer.statusCode === 200)
      this.relayWatch(answer, response);
    else answer.pipe(response);
  }

  private relayWatch(answer: IncomingMessage, response: ServerResponse) {
    const watch = { isBehind: false };
    this.watches.set(response, watch);
    response.on('close', () => this.watches.delete(response)).flushHeaders();
    createInterface({ input: answer })
      .on('line', (line) => watch.isBehind || response.write(`${line}\n`))
      .on('error', () => response.destroy())
      .on('close', () => watch.isBehind || response.end());
  }
}
