import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { encodingProblem } from '#contracts';
import { StartupError } from './startup-error.js';

/**
 * The text of a file that a person gives Belay: UTF-8, or UTF-16 with a byte-order mark, as Windows
 * PowerShell writes it. Any other encoding is refused, since it could only be guessed at.
 */
export function textOf(bytes: Uint8Array, file: string): string {
  const text = legacyHookDecode(bytes);
  const problem = encodingProblem(text);
  if (!problem) return text;
  const line = text.split('\n').findIndex(encodingProblem) + 1;
  throw new StartupError(`${file}: ${problem} See line ${line}.`);
}
