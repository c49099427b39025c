/** Every anchor has at least this many bytes. They fit one 32-bit number. */
export const SHORTEST_ANCHOR = 4;

const LEAST_FILTER_BITS = 12;
/** A fuller filter would let too many places through. */
const SLOTS_PER_OPENING = 64;

/** Fibonacci hashing. */
const slotOf = (opening: number, bits: number): number =>
  Math.imul(opening, 0x9e3779b1) >>> (32 - bits);

/**
 * Short strings, all found in one pass over a text. They are indexed by their first bytes and not
 * put in an automaton, which would have to be built anew whenever an app gains a secret.
 */
export class Anchors {
  private readonly anchors = new Set<string>();
  private readonly lengthsByOpening = new Map<number, number[]>();
  private bits = LEAST_FILTER_BITS;
  /** Rules out nearly every place in a text, at a fraction of the cost of asking the map. */
  private filter = new Uint8Array(2 ** this.bits);

  add(anchor: string): void {
    this.anchors.add(anchor);
    const opening = Buffer.from(anchor, 'latin1').readInt32BE();
    this.filter[slotOf(opening, this.bits)] = 1;
    const lengths = this.lengthsByOpening.get(opening) ?? [];
    if (!lengths.includes(anchor.length)) {
      this.lengthsByOpening.set(opening, [...lengths, anchor.length]);
    }
    if (this.lengthsByOpening.size * SLOTS_PER_OPENING > this.filter.length) this.growFilter();
  }

  /** From left to right. */
  forEachIn(bytes: string, found: (anchor: string, position: number) => void): void {
    if (this.anchors.size === 0) return;
    const { filter, bits } = this;
    let opening = 0;
    for (let end = 1; end <= bytes.length; end++) {
      opening = (opening << 8) | bytes.charCodeAt(end - 1);
      if (!filter[slotOf(opening, bits)]) continue;
      const position = end - SHORTEST_ANCHOR;
      const lengths = this.lengthsByOpening.get(opening);
      if (!lengths || position < 0) continue;
      for (const length of lengths) {
        const text = bytes.slice(position, position + length);
        if (text.length === length && this.anchors.has(text)) found(text, position);
      }
    }
  }

  private growFilter(): void {
    this.bits++;
    this.filter = new Uint8Array(2 ** this.bits);
    for (const opening of this.lengthsByOpening.keys()) this.filter[slotOf(opening, this.bits)] = 1;
  }
}
