/** From `start` up to, and without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** One reading of a text, such as the text with its JSON escapes undone. */
export interface View {
  bytes: string;
  /** Where a span of this view stands in the original text. */
  source(span: Span): Span;
}

export function original(bytes: string): View {
  return { bytes, source: (span) => span };
}

/** The view with each match of `pattern` replaced. */
export function rewrite(view: View, pattern: RegExp, replace: (match: string) => string): View {
  const splice = new Splice(view);
  for (const { 0: match, index } of view.bytes.matchAll(pattern)) {
    splice.copyUpTo(index);
    splice.replaceUpTo(index + match.length, replace(match));
  }
  splice.copyUpTo(view.bytes.length);
  return splice.finish();
}

/** Only the matches of `pattern`, each followed by `separator`. */
export function select(view: View, pattern: RegExp, separator: string): View {
  const splice = new Splice(view);
  for (const { 0: match, index } of view.bytes.matchAll(pattern)) {
    splice.replaceUpTo(index, '');
    splice.copyUpTo(index + match.length);
    splice.replaceUpTo(index + match.length, separator);
  }
  return splice.finish();
}

/** Parts that are joined soon die young, which the garbage collector gets for free. */
const PARTS_PER_CHUNK = 1024;

/** Builds a view from left to right, and remembers which part of its parent each part stands for. */
class Splice {
  private readonly chunks: string[] = [];
  private readonly parts: string[] = [];
  // Three flat arrays, as a log can have millions of parts.
  private readonly offsets: number[] = [];
  private readonly parentStarts: number[] = [];
  private readonly parentEnds: number[] = [];
  private length = 0;
  private consumed = 0;

  constructor(private readonly parent: View) {}

  copyUpTo(end: number): void {
    this.replaceUpTo(end, this.parent.bytes.slice(this.consumed, end));
  }

  replaceUpTo(end: number, part: string): void {
    if (part !== '') {
      if (this.parts.push(part) === PARTS_PER_CHUNK) this.joinParts();
      this.offsets.push(this.length);
      this.parentStarts.push(this.consumed);
      this.parentEnds.push(end);
      this.length += part.length;
    }
    this.consumed = end;
  }

  finish(): View {
    this.joinParts();
    return {
      bytes: this.chunks.splice(0).join(''),
      source: ({ start, end }) =>
        this.parent.source({ start: this.originOf(start).start, end: this.originOf(end - 1).end }),
    };
  }

  private joinParts(): void {
    this.chunks.push(this.parts.splice(0).join(''));
  }

  private originOf(index: number): Span {
    const part = this.partAt(index);
    const offset = this.offsets[part] ?? 0;
    const start = this.parentStarts[part] ?? 0;
    const end = this.parentEnds[part] ?? 0;
    const isCopy = (this.offsets[part + 1] ?? this.length) - offset === end - start;
    return isCopy
      ? { start: start + index - offset, end: start + index - offset + 1 }
      : { start, end };
  }

  private partAt(index: number): number {
    let low = 0;
    let high = this.offsets.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if ((this.offsets[middle] ?? 0) <= index) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
