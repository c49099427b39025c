import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { LOG_FILE, LogWriter } from './keeper/log-writer.js';
import { readLogs } from './log-reader.js';

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'belay-logs-'))));
afterEach(() => rmSync(folder, { recursive: true }));

const NOISE = 'a line of noise\n'.repeat(5000);

async function write(...chunks: ['out' | 'err', string][]) {
  const writer = new LogWriter(folder);
  const streams = { out: new PassThrough(), err: new PassThrough() };
  const following = writer.follow('web', streams);
  for (const [name, text] of chunks) {
    streams[name].write(text);
    while (streams[name].readableLength > 0) await setImmediate();
  }
  for (const stream of Object.values(streams)) stream.end();
  await following;
  await writer.close();
}

async function read(lines?: number) {
  const { logs, partial } = await readLogs(folder, lines);
  const log = logs.get('web')!;
  return { texts: log.lines.map(({ text }) => text), cutAtStart: log.cutAtStart, partial };
}

test('for a few lines, only the end of a long log is read', async () => {
  await write(['out', NOISE], ['err', 'failed\n'], ['out', 'last\n']);
  const { texts, ...rest } = await read(10);
  expect(rest).toEqual({ cutAtStart: true, partial: true });
  expect(texts.slice(-3).sort()).toEqual(['a line of noise', 'failed', 'last']);
  expect(texts.length).toBeLessThan(2000);
  expect(await read()).toMatchObject({
    texts: { length: 5002 },
    cutAtStart: false,
    partial: false,
  });
});

test('a line that began before the end that was read comes first, where the mask hides it', async () => {
  await write(['err', 'password=hun'], ['out', NOISE], ['err', 'ter2\n']);
  expect(await read(10)).toMatchObject({ texts: ['ter2'], cutAtStart: true });
  expect((await read()).texts.at(-1)).toBe('password=hunter2');
});

test('the records of version 0.1 are read too', async () => {
  const records = ['out S ', 'out F one', 'err P tw', 'out F three', 'err F o', 'out P four'];
  for (const record of records) {
    appendFileSync(join(folder, LOG_FILE), `2026-01-01T00:00:00.000Z web ${record}\n`);
  }
  expect((await read(10)).texts).toEqual(['one', 'three', 'two', 'four']);
});
