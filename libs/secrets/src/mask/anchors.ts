/** Every anchor has at least this many bytes. They fit one 32-bit number. */
export const SHORTEST_ANCHOR = 4;

/**
 * Short strings, all found in one pass over a text. They are indexed by their first bytes and not
 * put in an automaton, which would have to be built anew whenever an app gains a secret.
 */
export class Anchors {
  private readonly anchors = new Set<string>();
  private readonly lengthsByOpening = new Map<number, number[]>();

  add(anchor: string): void {
    this.anchors.add(anchor);
    const opening = Buffer.from(anchor, 'latin1').readInt32BE();
    const lengths = this.lengthsByOpening.get(opening) ?? [];
    if (!lengths.includes(anchor.length)) {
      this.lengthsByOpening.set(opening, [...lengths, anchor.length]);
    }
  }

  /** From left to right. */
  forEachIn(bytes: string, found: (anchor: string, position: number) => void): void {
    let opening = 0;
    for (let end = 1; end <= bytes.length; end++) {
      opening = (opening << 8) | bytes.charCodeAt(end - 1);
      const position = end - SHORTEST_ANCHOR;
      const lengths = this.lengthsByOpening.get(opening);
      if (!lengths || position < 0) continue;
      for (const length of lengths) {
        const text = bytes.slice(position, position + length);
        if (text.length === length && this.anchors.has(text)) found(text, position);
      }
    }
  }
}
