import { clean } from './clean.js';
import type { Frame, LogLine } from './passage.js';

/** How a progress bar goes back in its line: by a carriage return, a code or backspaces. */
// oxlint-disable-next-line no-control-regex -- these control characters are what it looks for
const REDRAW = /\r|\x1b\[(?:[\d;]*[GDHf]|u|[12]K)|(?=\x1b8)|\x08{2,}|(?<=[|/\\-])\x08/;
const MOST_FRAMES = 20;

/** The mask reads the frames of a line both apart and joined, since a secret may be spread over them. */
export function framesOf(line: LogLine): Frame[] {
  if (!REDRAW.test(line.text)) return [line];
  const texts = line.text.split(REDRAW).filter((text) => clean(text).trim() !== '');
  return texts.length > 1 ? texts.map((text) => ({ at: line.at, text, frameOf: line })) : [line];
}

/**
 * Chooses among the frames of each line, which it is given from the last to the first. A terminal
 * would show only the last, but that may have been drawn over an error. So the last few are shown,
 * and of those that differ only in their numbers and their bar, one.
 */
export class FrameFilter {
  private line?: LogLine;
  private readonly wordings = new Set<string>();

  /** @param masked so that what is shown says nothing about a secret */
  shows(masked: string, frameOf: LogLine | undefined): boolean {
    if (!frameOf) return true;
    if (frameOf !== this.line) this.wordings.clear();
    this.line = frameOf;
    if (this.wordings.size >= MOST_FRAMES) return false;
    const wording = masked.replace(/\P{L}+/gu, '');
    if (this.wordings.has(wording)) return false;
    this.wordings.add(wording);
    return true;
  }
}
