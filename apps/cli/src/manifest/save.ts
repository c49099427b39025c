import { writeFileSync } from 'node:fs';
import { StartupError } from '#settings';

/** Overwrites no file. `-` is standard output, and then `done` is not said. */
export function save(text: string, output: string, done: string): void {
  if (output === '-') return console.log(text.trimEnd());
  try {
    writeFileSync(output, text, { flag: 'wx' });
  } catch (cause) {
    const exists = (cause as NodeJS.ErrnoException).code === 'EEXIST';
    throw new StartupError(
      `${output} ${exists ? 'exists already' : 'cannot be written'}: name another with --output.`,
      { cause },
    );
  }
  console.log(done);
}
