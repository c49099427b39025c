import { createHash } from 'node:crypto';

const LINES_PER_SECRET = 50;

const hash = (text: string) => createHash('sha256').update(text).digest();
export const secret = (index: number) => hash(`secret ${index}`).toString('base64url');

/** An access log, in which now and then a line holds one of the first ten secrets. */
export function accessLog(bytes: number) {
  let log = '';
  for (let line = 0; log.length < bytes; line++) {
    const id = hash(`request ${line}`).toString('hex').slice(0, 16);
    const leak =
      line % LINES_PER_SECRET === 0 ? ` token=${secret((line / LINES_PER_SECRET) % 10)}` : '';
    log += `{"level":"info","time":${1_700_000_000 + line},"request":"${id}","msg":"GET /orders/${line}?q=a%20b 200${leak}"}\n`;
  }
  return log;
}
