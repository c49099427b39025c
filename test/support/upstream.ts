import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from './json.js';
import { listen } from './listen.js';

export const USAGE = { prompt_tokens: 7, completion_tokens: 3, total_tokens: 10 };

/** The timers of `fetch` tick only about once a second. */
const SLOW_MS = 2500;

interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: Json;
  /** Its client hung up before it was answered in full. */
  cancelled: boolean;
}

/**
 * An OpenAI-compatible server that does as the last message says: `hang`, `slow`, `break`, `echo` (its
 * Authorization header) or an HTTP status, whose body quotes that header. Else it says "Hello there".
 */
export function useUpstream() {
  const upstream = { url: '', requests: [] as Received[] };
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const received = { path: request.url!, headers: request.headers, body, cancelled: false };
      upstream.requests.push(received);
      response.on('close', () => (received.cancelled = !response.writableEnded));
      return answer(received, response);
    });
  });
  beforeAll(async () => {
    upstream.url = `http://${await listen(server)}/v1`;
  });
  afterAll(() => server.close().closeAllConnections());
  return upstream;
}

async function answer(
  { headers: { authorization = '' }, body }: Received,
  response: ServerResponse,
) {
  const { content: order } = body.messages.at(-1);
  const secret = authorization.replace('Bearer ', '');
  const error = { message: `Too long for ${secret}, or ${btoa(secret)}`, param: secret };
  const words = order === 'echo' ? [authorization] : ['Hello', ' there'];
  const about = { id: 'chatcmpl-1', created: 1, model: body.model };
  response.setHeader('x-key', secret);

  if (Number(order)) {
    const headers = { 'retry-after': '7', location: '/v1/elsewhere' };
    return response.writeHead(Number(order), headers).end(JSON.stringify({ error }));
  }
  if (!body.stream) {
    if (order === 'slow') await sleep(SLOW_MS);
    if (order === 'hang') return undefined;
    if (order === 'break') return response.end(JSON.stringify({ error }));
    const message = { role: 'assistant', content: words.join('') };
    const choices = [{ index: 0, message, finish_reason: 'stop' }];
    return response.end(JSON.stringify({ ...about, choices, usage: USAGE }));
  }

  response.setHeader('content-type', 'text/event-stream');
  const send = (data: object) => response.write(`data: ${JSON.stringify(data)}\n\n`);
  for (const content of words) send({ ...about, choices: [{ index: 0, delta: { content } }] });
  if (order === 'slow') await sleep(SLOW_MS);
  if (order === 'hang') return undefined;
  if (order === 'break') send({ error });
  else if (body.stream_options?.include_usage) send({ ...about, choices: [], usage: USAGE });
  return response.end('data: [DONE]\n\n');
}
