import { type FileHandle, open } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { LogLine, RawLog } from '#secrets';
import { LOG_FILE, MARK } from './keeper/log-writer.js';

const WINDOW_BYTES = 4 * 1024 * 1024;
/** The least that is read, and the most that is parsed without a pause. */
const PAGE_BYTES = 64 * 1024;
const BYTES_PER_LINE = 512;
const RECORD = /^(\S+) (\S+) (out|err) ([A-Z]) (.*)$/s;

export interface LogFiles {
  /** By instance, oldest first. */
  logs: Map<string, RawLog>;
  /** Retries after a crash that were stopped before they became ready. */
  abandoned: Set<string>;
  /** Asking for more lines would read more. */
  partial: boolean;
}

/** The end of an app's log files: about so many lines, and 4 MiB at most. */
export async function readLogs(folder: string, lines = Infinity): Promise<LogFiles> {
  const wanted = Math.min(PAGE_BYTES + lines * BYTES_PER_LINE, WINDOW_BYTES);
  let bytes = await tail(join(folder, LOG_FILE), wanted);
  if (bytes.length < wanted) {
    const older = await tail(join(folder, `${LOG_FILE}.1`), wanted - bytes.length);
    bytes = Buffer.concat([older, bytes]);
  }
  const partial = bytes.length === wanted && wanted < WINDOW_BYTES;
  const parser = new RecordParser(partial);
  // The first record may have lost its start, and its text must not pass for a record.
  let start = bytes.length === wanted ? bytes.indexOf('\n') + 1 : 0;
  while (start < bytes.length) {
    const end = bytes.indexOf('\n', start + PAGE_BYTES) + 1 || bytes.length;
    // The last piece is empty, or a record that is still being written.
    for (const record of bytes.toString('utf8', start, end).split('\n').slice(0, -1)) {
      parser.add(record);
    }
    start = end;
    if (start < bytes.length) await setImmediate();
  }
  return { logs: parser.finish(), abandoned: parser.abandoned, partial };
}

interface Stream {
  log: RawLog;
  unfinished?: LogLine;
  /** Its first line may have begun before what was read. */
  mayLackStart: boolean;
}

/** Puts records together into each instance's lines. */
class RecordParser {
  readonly abandoned = new Set<string>();
  private readonly logs = new Map<string, RawLog>();
  /** The one that last left a line unfinished comes last. */
  private readonly streams = new Map<string, Stream>();

  constructor(private readonly partial: boolean) {}

  add(record: string): void {
    const [, at, instance, name, mark, text = ''] = RECORD.exec(record) ?? [];
    if (at === undefined || instance === undefined) return;
    if (mark === MARK.abandoned) {
      this.abandoned.add(instance);
      return;
    }
    const log = this.logs.get(instance) ?? { lines: [], cutAtStart: mark !== MARK.start };
    this.logs.set(instance, log);
    if (mark === MARK.start) return;

    const key = `${instance} ${name}`;
    const mayContinue = mark === MARK.middle || mark === MARK.ending;
    const stream = this.streams.get(key) ?? { log, mayLackStart: log.cutAtStart && mayContinue };
    const line = { at, text: (stream.unfinished?.text ?? '') + text };
    const ends = mark === MARK.whole || mark === MARK.ending;
    stream.unfinished = ends ? undefined : line;
    if (ends) this.append(stream, line);
    else this.streams.delete(key);
    this.streams.set(key, stream);
  }

  finish(): Map<string, RawLog> {
    // The mask expects only a log's last line to stop in the middle of a secret, so one is shown.
    const unfinished = [...this.streams.values()].filter((stream) => stream.unfinished);
    for (const stream of new Map(unfinished.map((each) => [each.log, each])).values()) {
      if (stream.unfinished) this.append(stream, stream.unfinished);
    }
    return this.logs;
  }

  /** The mask expects only a log's first line to lack its start. A longer read has what came before. */
  private append(stream: Stream, line: LogLine): void {
    if (stream.mayLackStart && this.partial) stream.log.lines.length = 0;
    stream.mayLackStart = false;
    stream.log.lines.push(line);
  }
}

async function tail(path: string, bytes: number): Promise<Buffer> {
  let file: FileHandle;
  try {
    file = await open(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
    throw error;
  }
  try {
    const { size } = await file.stat();
    const length = Math.min(size, bytes);
    const { buffer, bytesRead } = await file.read(
      Buffer.allocUnsafe(length),
      0,
      length,
      size - length,
    );
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
