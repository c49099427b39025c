import { Agent, type Dispatcher, fetch, getGlobalDispatcher, type Response } from 'undici';

const MAX_HEADER_KIB = 256;

const usesProxy =
  process.env.NODE_USE_ENV_PROXY === '1' ||
  [...process.execArgv, process.env.NODE_OPTIONS].join().includes('--use-env-proxy');
/** Only the global dispatcher knows of a proxy, and it takes no more than 16 KiB of headers. */
const usual = usesProxy
  ? getGlobalDispatcher()
  : new Agent({ maxHeaderSize: MAX_HEADER_KIB * 1024 });

export interface OutboundRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  signal: AbortSignal;
  dispatcher?: Dispatcher;
}

/**
 * Calls an address that a person has set up. `fetch` has two rules for web pages that do not fit a
 * server: it refuses ports such as 6000 and 10080, and drops a Host header. So both are given to
 * its dispatcher. A redirect is not followed, since it would take the headers to another server.
 */
export function callOut(
  address: string | URL,
  { dispatcher = usual, ...request }: OutboundRequest,
): Promise<Response> {
  const url = new URL(address);
  const { origin } = url;
  const host = new Headers(request.headers).get('host');
  url.port = '';
  return fetch(url, {
    ...request,
    redirect: 'manual',
    dispatcher: dispatcher.compose((dispatch) => (options, handler) => {
      const given = Object.entries(options.headers ?? {}).filter(([name]) => !/^host$/i.test(name));
      const headers = { ...Object.fromEntries(given), ...(host && { host }) };
      return dispatch({ ...options, origin, headers }, handler);
    }),
  });
}

/** The start of another server's answer. The rest is never downloaded. */
export async function readUpTo(
  { body }: { body: AsyncIterable<Uint8Array> | null },
  maxBytes: number,
): Promise<{ bytes: Buffer; text: string; cut: boolean }> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) break;
  }
  const bytes = Buffer.concat(chunks, Math.min(length, maxBytes));
  return { bytes, text: bytes.toString(), cut: length > maxBytes };
}

/** Why a `fetch` failed, such as ECONNREFUSED. Its message may quote an address or a header. */
export function failureCode(error: unknown): string {
  const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  if (cause?.code === 'UND_ERR_HEADERS_OVERFLOW') return 'its headers are too large';
  if (cause?.message === 'bad port') return 'its port is one that browsers block';
  return cause?.code ?? name;
}
