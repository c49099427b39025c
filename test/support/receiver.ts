import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  status: number;
  at: number;
}

/** An HTTP server that keeps what it is sent: a webhook's end, or a trace collector. */
export function makeReceiver() {
  const receiver = {
    url: '',
    status: 200,
    requests: [] as Received[],
  };
  const server = createServer((request, response) => {
    void text(request).then(
      (body) => {
        receiver.requests.push({
          path: request.url!,
          headers: request.headers,
          body,
          status: receiver.status,
          at: Date.now(),
        });
        return response.writeHead(receiver.status).end();
      },
      () => response.destroy(),
    );
  });
  const open = async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  };
  return Object.assign(receiver, { open, close: () => server.close().closeAllConnections() });
}

/** One for all the tests of a file. */
export function useReceiver() {
  const receiver = makeReceiver();
  beforeAll(receiver.open);
  afterAll(receiver.close);
  return receiver;
}
