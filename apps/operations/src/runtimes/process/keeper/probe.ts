import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import type { Launch } from './folder.js';
import { accepts, LOOPBACKS } from './port.js';

const TIMEOUT_SECONDS = 5;
const MAX_HEADER_KIB = 256;
const MOST_REDIRECTS = 5;
/** With no port to ask, an app shows its health by staying alive. */
const ALIVE_MS = 1000;

const OWN_NAMES = ['localhost', '127.0.0.1', '[::1]'];
/** What Django, Rails, Vite and virtual hosts answer to a name that is not theirs. */
const WRONG_HOST_STATUSES = [400, 403, 404, 421];

export interface Verdict {
  /** Something accepts connections on the port. */
  listening: boolean;
  /** Why the app is not healthy. Absent if it is. */
  unready?: string;
}

export type HealthCheck = Pick<
  Launch,
  'port' | 'healthPath' | 'healthHost' | 'healthTimeoutSeconds'
>;

export async function probe(check: HealthCheck, aliveMs: number): Promise<Verdict> {
  const { port, healthPath, healthHost, healthTimeoutSeconds = TIMEOUT_SECONDS } = check;
  if (port === undefined) {
    const unready = aliveMs >= ALIVE_MS ? undefined : 'It has only just started.';
    return { listening: false, unready };
  }
  if (healthPath === undefined) {
    const listening = await accepts(port);
    return { listening, unready: listening ? undefined : `Port ${port} accepts no connection.` };
  }

  // Agents read the verdict, and a query may hold a token.
  const [path] = healthPath.split(/[?#]/);
  const limit = AbortSignal.timeout(Math.ceil(healthTimeoutSeconds * 1000));
  try {
    const url = new URL(`http://${healthHost ?? `localhost:${port}`}${healthPath}`);
    const problem = await problemAt(url, port, limit);
    return { listening: true, unready: problem && `GET ${path} ${problem}` };
  } catch (error) {
    const problem = limit.aborted
      ? `gets no answer within ${healthTimeoutSeconds} s. The setting healthTimeoutSeconds gives it longer.`
      : describeFailure(error as NodeJS.ErrnoException);
    return {
      listening: !failedToConnect(error),
      unready: `GET ${path} on port ${port} ${problem}`,
    };
  }
}

/** Follows redirects, but only within the app. */
async function problemAt(
  first: URL,
  port: number,
  limit: AbortSignal,
): Promise<string | undefined> {
  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const { statusCode: status = 0, headers } = await ask(url, port, limit);
    if (status >= 200 && status < 300) return undefined;
    const answers = `${redirects > 0 ? `leads to ${url.pathname}, which ` : ''}answers ${status}`;
    const isRedirect = status >= 300 && status < 400;
    if (!isRedirect || !headers.location || !URL.canParse(headers.location, url.href)) {
      return WRONG_HOST_STATUSES.includes(status)
        ? `${answers}. Its Host header was ${url.host}. If the app expects another, set healthHost.`
        : `${answers}.`;
    }
    url = new URL(headers.location, url);
    if (!isOnApp(url, first, port)) {
      // Without the query, which may hold a token.
      return `${answers}, and points to ${url.protocol}//${url.host}${url.pathname}. Only a redirect to plain HTTP on the app's own port is followed.`;
    }
  }
  return `is redirected more than ${MOST_REDIRECTS} times, last to ${url.pathname}.`;
}

function isOnApp(url: URL, first: URL, port: number): boolean {
  const isOwnName = [first.hostname, ...OWN_NAMES].includes(url.hostname);
  const isOwnPort = Number(url.port || 80) === port;
  return url.origin === first.origin || (url.protocol === 'http:' && isOwnName && isOwnPort);
}

/** Whatever host the URL names, the request goes to this machine. */
async function ask(
  url: URL,
  port: number,
  signal: AbortSignal,
  [host, ...others] = LOOPBACKS,
): Promise<IncomingMessage> {
  const request = get({
    host,
    port,
    path: url.pathname + url.search,
    headers: { host: url.host },
    maxHeaderSize: MAX_HEADER_KIB * 1024,
    agent: false,
    signal,
  });
  try {
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    return response;
  } catch (error) {
    if (failedToConnect(error) && others.length > 0) return await ask(url, port, signal, others);
    throw error;
  } finally {
    request.on('error', () => undefined).destroy();
  }
}

const failedToConnect = (error: unknown): boolean =>
  (error as NodeJS.ErrnoException).syscall === 'connect';

function describeFailure(error: NodeJS.ErrnoException): string {
  if (failedToConnect(error))
    return `gets no answer: nothing listens on ${LOOPBACKS.join(' or ')}.`;
  if (error.code === 'HPE_HEADER_OVERFLOW')
    return `answers with over ${MAX_HEADER_KIB} KiB of headers.`;
  return error.code?.startsWith('HPE_')
    ? `gets an answer that is not valid HTTP (${error.code}).`
    : `gets no answer: the app closes the connection (${error.code}).`;
}
