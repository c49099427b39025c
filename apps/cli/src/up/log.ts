import { join } from 'node:path';
import { createStream } from 'rotating-file-stream';
import type { Settings } from '#settings';
import { describeError, Log } from '#telemetry';
import { createFolder } from '../data-folder.js';

const LOG_FILE = 'belay.log';

/**
 * A start that is meant for a person at a terminal logs to a file, so that the welcome stays on the screen. Whoever
 * sets a level wants to see the log.
 */
export function openLog({ env }: Settings, isForPerson: boolean): { log: Log; file?: string } {
  if (!isForPerson || process.env.BELAY_LOG_LEVEL)
    return { log: Log.toStdout(env.BELAY_LOG_LEVEL) };
  const path = createFolder(env.BELAY_DATA_DIR);
  const stream = createStream(LOG_FILE, { path, size: '10M', rotate: 1, mode: 0o600 });
  stream.on('error', (error) => console.error(`belay: ${LOG_FILE}: ${describeError(error)}`));
  return { log: Log.to(stream, env.BELAY_LOG_LEVEL), file: join(path, LOG_FILE) };
}

/** oidc-provider warns as it loads on Node 20, where it is tested with Belay. A user can do nothing with that. */
export async function withoutWarnings<Result>(load: () => Promise<Result>): Promise<Result> {
  const { warn } = console;
  console.warn = (): void => undefined;
  try {
    return await load();
  } finally {
    console.warn = warn;
  }
}
