/**
 * Why text that was read as UTF-8 is not what its file said. A decoder puts U+FFFD for bytes that
 * it cannot read, and UTF-16 comes out with a NUL beside each ASCII letter.
 */
export function encodingProblem(text: string): string | undefined {
  if (text.includes('\0')) {
    return 'is not UTF-8: it looks like UTF-16 or UTF-32. Save the file in the encoding UTF-8.';
  }
  return text.includes('\uFFFD')
    ? 'is not UTF-8: a character was lost (U+FFFD), as happens with Windows-1252. Save the file in the encoding UTF-8.'
    : undefined;
}
