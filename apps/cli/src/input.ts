import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { StartupError, textOf } from '#settings';

/** The text of a file, or of standard input for `-`. */
export async function readInput(file: string): Promise<string> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((cause) => {
    throw new StartupError(`${file}: cannot be read`, { cause });
  });
  return textOf(bytes, file);
}
