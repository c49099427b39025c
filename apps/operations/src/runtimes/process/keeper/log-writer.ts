import type { Readable } from 'node:stream';
import { createStream, type RotatingFileStream } from 'rotating-file-stream';

export const LOG_FILE = 'output.log';

/**
 * A record is one line of the file: time, instance, stream, mark, text. An app's line may take
 * several, so that nothing waits in memory for a newline that never comes. Version 0.1 wrote
 * `middle` for `opening` and `ending` for `whole`, so those two do not prove that a line began earlier.
 */
export const MARK = {
  start: 'S',
  whole: 'L',
  opening: 'B',
  middle: 'P',
  ending: 'F',
  abandoned: 'A',
} as const;

const record = (instance: string, stream: string, mark: string, text = ''): string =>
  `${new Date().toISOString()} ${instance} ${stream} ${mark} ${text}\n`;

/** Keeps 15 MiB of an app's output at most. */
export class LogWriter {
  private readonly file: RotatingFileStream;

  constructor(folder: string) {
    this.file = createStream(LOG_FILE, { path: folder, size: '5M', rotate: 2, mode: 0o600 });
    // A full disk must not take the app down: its output is dropped until its next job.
    this.file.on('error', () => undefined);
  }

  /** Resolves when both streams have ended. */
  async follow(
    instance: string,
    streams: Record<'out' | 'err', Readable>,
    onOutput?: () => void,
  ): Promise<void> {
    this.file.write(record(instance, 'out', MARK.start));
    await Promise.all(
      Object.entries(streams).map(async ([name, stream]) => {
        for await (const records of toRecords(instance, name, stream.setEncoding('utf8'))) {
          onOutput?.();
          // Waiting for the write slows an app that prints faster than the disk takes it.
          await new Promise((written) => this.file.write(records, written));
        }
      }),
    );
  }

  /** Notes that an instance was a retry after a crash, and was stopped before it became ready. */
  abandon(instance: string): void {
    this.file.write(record(instance, 'out', MARK.abandoned));
  }

  /** A line of Belay's own. */
  say(instance: string, text: string): void {
    this.file.write(
      record(instance, 'out', MARK.start) + record(instance, 'out', MARK.whole, text),
    );
  }

  close(): Promise<void> {
    return new Promise((closed) => this.file.end(() => closed()));
  }
}

async function* toRecords(
  instance: string,
  stream: string,
  chunks: AsyncIterable<string>,
): AsyncGenerator<string> {
  let inLine = false;
  for await (const chunk of chunks) {
    const lines = chunk.split('\n');
    const rest = lines.pop();
    const records = lines.map((line, index) =>
      record(instance, stream, inLine && index === 0 ? MARK.ending : MARK.whole, line),
    );
    const continues: boolean = inLine && lines.length === 0;
    if (rest) records.push(record(instance, stream, continues ? MARK.middle : MARK.opening, rest));
    inLine = Boolean(rest);
    yield records.join('');
  }
  if (inLine) yield record(instance, stream, MARK.ending);
}
