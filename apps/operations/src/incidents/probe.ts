import { decodeBuffer } from 'encoding-sniffer';
import type { Response } from 'undici';
import type { NewCheck, Reading } from '#contracts';
import { callOut, failureCode, readUpTo } from '#service';
import { judgeQuery, queryUrl } from './prometheus.js';

const MAX_BYTES = 1024 * 1024;

/** Runs a check once, within its time limit and the size limit. */
export async function probe(check: NewCheck, shutdown: AbortSignal): Promise<Reading> {
  const { header, timeoutSeconds } = check;
  const request = new AbortController();
  const abort = (): void => request.abort();
  const timer = setTimeout(abort, timeoutSeconds * 1000);
  shutdown.addEventListener('abort', abort);
  try {
    const response = await callOut(check.kind === 'uptime' ? check.url : queryUrl(check), {
      headers: header ? { [header.name]: header.value } : {},
      signal: request.signal,
    });
    if (check.kind === 'uptime') return await judgePage(response, check.keyword);
    const { text, cut } = await readUpTo(response, MAX_BYTES);
    if (cut) return { status: 'unknown', detail: 'Prometheus answered over 1 MiB.' };
    return judgeQuery(response.status, text, check.threshold);
  } catch (error) {
    const how = request.signal.aborted ? `within ${timeoutSeconds} s` : `(${failureCode(error)})`;
    return check.kind === 'uptime'
      ? { status: 'failing', detail: `No answer ${how}.` }
      : { status: 'unknown', detail: `Prometheus gave no answer ${how}.` };
  } finally {
    clearTimeout(timer);
    shutdown.removeEventListener('abort', abort);
    // Drops what is left of a body that was not needed.
    abort();
  }
}

/** As a browser does: by its byte-order mark, its Content-Type, or its `<meta>` tag. */
function decodePage(bytes: Buffer, { headers }: Response): string {
  const [, charset] = /;\s*charset="?([^\s";,]+)/i.exec(headers.get('content-type') ?? '') ?? [];
  return decodeBuffer(bytes, { transportLayerEncodingLabel: charset });
}

async function judgePage(response: Response, keyword: string | null): Promise<Reading> {
  const answered = `Answered HTTP ${response.status}`;
  if (!response.ok) return { status: 'failing', detail: `${answered}.` };
  if (keyword === null) return { status: 'passing', detail: `${answered}.` };
  const { bytes, text, cut } = await readUpTo(response, MAX_BYTES);
  // Many a page is in UTF-8, whatever its server says.
  if (text.includes(keyword) || decodePage(bytes, response).includes(keyword))
    return { status: 'passing', detail: `${answered}, with the keyword.` };
  return {
    status: 'failing',
    detail: `${answered}, without the keyword${cut ? ' in its first MiB' : ''}.`,
  };
}
