import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import type { Launch } from './folder.js';

const TIMEOUT_MS = 2000;
/** With no port to ask, an app shows its health by staying alive. */
const ALIVE_MS = 1000;

/** Says why the app is not healthy, or nothing if it is. */
export async function probe(
  { port, healthPath }: Launch,
  aliveMs: number,
): Promise<string | undefined> {
  if (port === undefined) return aliveMs >= ALIVE_MS ? undefined : 'It has only just started.';
  const target = { host: 'localhost', port, signal: AbortSignal.timeout(TIMEOUT_MS) };

  if (healthPath === undefined) {
    const socket = connect(target);
    return once(socket, 'connect')
      .then(
        () => undefined,
        () => `Port ${port} accepts no connection.`,
      )
      .finally(() => socket.destroy());
  }

  const request = get(`http://localhost:${port}${healthPath}`, {
    signal: target.signal,
    agent: false,
  });
  try {
    const [{ statusCode = 0 }] = (await once(request, 'response')) as [IncomingMessage];
    return statusCode >= 200 && statusCode < 300
      ? undefined
      : `GET ${healthPath} answers ${statusCode}.`;
  } catch {
    return `GET ${healthPath} on port ${port} gets no answer.`;
  } finally {
    request.on('error', () => undefined).destroy();
  }
}
