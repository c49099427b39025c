import { fromBytes, isInsideCharacter } from './bytes.js';
import type { Labels } from './labels.js';
import type { Span } from './view.js';

export const HIDDEN = '••••••';

/** Which bytes of a text are hidden, and in which turn. Turns must be taken in order. */
export class Cover {
  /** The turn plus one; zero where the text shows. */
  private readonly marks: Uint32Array;

  constructor(readonly bytes: string) {
    this.marks = new Uint32Array(bytes.length);
  }

  isHiddenBefore(turn: number, index: number): boolean {
    const mark = this.marks[index] ?? 0;
    return mark !== 0 && mark <= turn;
  }

  /**
   * Hides `match`, unless an earlier turn has any of it, and as much of `around` as joins it in
   * text that earlier turns have left. Returns what it hid.
   */
  claim(turn: number, match: Span, around: Span = match): Span | undefined {
    let { start, end } = match;
    for (let index = start; index < end; index++) {
      if (this.isHiddenBefore(turn, index)) return undefined;
    }
    while (start > around.start && !this.isHiddenBefore(turn, start - 1)) start--;
    while (end < around.end && !this.isHiddenBefore(turn, end)) end++;
    this.marks.fill(turn + 1, start, end);
    return { start, end };
  }

  /** Hides a span whatever turns had it, so only after the last of them. */
  hide({ start, end }: Span): void {
    this.marks.fill(1, start, end);
  }

  /** Neighbours share one mask, lest their number tell of a good guess. Line breaks stay. */
  render(labels?: Labels): string {
    const { bytes, marks } = this;
    const parts: string[] = [];
    let shownFrom = 0;
    for (let index = 0; index < bytes.length; index++) {
      if (marks[index] === 0) continue;
      let start = index;
      while (isInsideCharacter(bytes, start)) start--;
      while (index < bytes.length && (marks[index] !== 0 || isInsideCharacter(bytes, index)))
        index++;
      parts.push(
        fromBytes(bytes.slice(shownFrom, start)),
        bytes
          .slice(start, index)
          .replace(/[^\n]+/g, HIDDEN)
          .replace(HIDDEN, HIDDEN + (labels?.of(bytes, { start, end: index }) ?? '')),
      );
      shownFrom = index;
    }
    return parts.join('') + fromBytes(bytes.slice(shownFrom));
  }
}
